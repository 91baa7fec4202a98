//! Reads input a line at a time. Unlike `BufRead::lines`, it never holds an endless line in memory
//! and never fails on bytes that are not UTF-8.

use std::io::{BufRead, Bytes};

use crate::error::Error;

/// The most bytes in a line, not counting its end.
pub const LONGEST_LINE: usize = 4096;

/// What a read found.
#[derive(Debug, PartialEq)]
pub enum Line {
    /// A line, without the spaces around it.
    Text(String),
    /// The start of a line longer than [`LONGEST_LINE`]. The next read skips the rest.
    TooLong,
    /// The end of the input.
    End,
}

/// The lines of a reader.
pub struct Lines<R> {
    bytes: Bytes<R>,
    /// Whether the rest of a line that was too long is still to come.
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
            // Windows ends a line with CR and LF, so a last CR is not part of the length.
            let without_cr = line.strip_suffix(b"\r").unwrap_or(&line);
            if without_cr.len() > LONGEST_LINE {
                self.skipping = true;
                return Ok(Line::TooLong);
            }
        }
        if line.is_empty() {
            return Ok(Line::End);
        }
        let text = String::from_utf8_lossy(&line);
        // Notepad starts a file with U+FEFF, the byte order mark.
        let text = text.trim_start_matches('\u{FEFF}').trim();
        Ok(Line::Text(text.to_string()))
    }

    /// Gives `None` at the end of the input.
    fn next_byte(&mut self) -> Result<Option<u8>, Error> {
        match self.bytes.next() {
            None => Ok(None),
            Some(Ok(byte)) => Ok(Some(byte)),
            Some(Err(cause)) => {
                let number = self.number;
                Err(Error::Input(format!("cannot read line {number}: {cause}")))
            }
        }
    }
}
