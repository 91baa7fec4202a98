//! Reads input a line at a time. Unlike `BufRead::lines`, it never holds an endless line in memory
//! and never fails on bytes that are not UTF-8.

use std::io::{BufRead, Bytes};

use crate::program::Error;

/// The most bytes in a line, not counting its end.
pub const LONGEST: usize = 4096;

/// What a read found.
pub enum Line {
    /// A line, without the spaces around it.
    Text(String),
    /// The start of a line longer than [`LONGEST`]. The next read skips the rest.
    TooLong,
    /// The end of the input.
    End,
}

/// The lines of a reader.
pub struct Lines<R> {
    bytes: Bytes<R>,
    skipping: bool,
    /// The number of the line last read, from 1.
    pub number: usize,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Lines<R> {
        Lines {
            bytes: input.bytes(),
            skipping: false,
            number: 0,
        }
    }

    /// Reads up to and including the first byte that is one of `ends`.
    pub fn read(&mut self, ends: &[u8]) -> Result<Line, Error> {
        self.number += 1;
        let mut line = Vec::new();
        while let Some(byte) = self.next_byte()? {
            let is_end = ends.contains(&byte);
            if self.skipping {
                self.skipping = !is_end;
                continue;
            }
            line.push(byte);
            if is_end {
                break;
            }
            // A last CR may be the first half of the line's end.
            if line.strip_suffix(b"\r").unwrap_or(&line).len() > LONGEST {
                self.skipping = true;
                return Ok(Line::TooLong);
            }
        }
        if line.is_empty() {
            return Ok(Line::End);
        }
        // Notepad starts a file with U+FEFF, the byte order mark.
        let text = String::from_utf8_lossy(&line);
        Ok(Line::Text(
            text.trim_start_matches('\u{FEFF}').trim().to_string(),
        ))
    }

    fn next_byte(&mut self) -> Result<Option<u8>, Error> {
        let byte = self.bytes.next().transpose();
        byte.map_err(|cause| Error::Input(format!("cannot read line {}: {cause}", self.number)))
    }
}
