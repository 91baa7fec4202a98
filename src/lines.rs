//! Reads the input one line at a time. Unlike `BufRead::lines`, this code limits the length of a
//! line in memory, and accepts bytes that are not UTF-8.

use std::io::{BufRead, Bytes};

use crate::error::Error;

/// The maximum length of a line in bytes, without the line break.
pub const MAX_LINE_BYTES: usize = 4096;

/// The result of reading one line.
#[derive(Debug, PartialEq)]
pub enum Line {
    /// A line, without the spaces around it.
    Text(String),
    /// The line is longer than [`MAX_LINE_BYTES`]. The next call of `read` skips the rest of that
    /// line.
    TooLong,
    /// The end of the input.
    End,
}

/// Reads lines from the input stream `R`, and counts them.
pub struct Lines<R> {
    bytes: Bytes<R>,
    /// Whether the last line was too long, so that its remaining bytes must be skipped.
    is_skipping: bool,
    /// The number of the line that was read last. The first line is number 1.
    pub line_number: usize,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Lines<R> {
        Lines {
            bytes: input.bytes(),
            is_skipping: false,
            line_number: 0,
        }
    }

    /// Reads one line. The line ends at the first byte that is in `ends`, usually `\n`.
    pub fn read(&mut self, ends: &[u8]) -> Result<Line, Error> {
        self.line_number += 1;
        let mut line = Vec::new();
        while let Some(byte) = self.next_byte()? {
            let is_end = ends.contains(&byte);
            if self.is_skipping {
                self.is_skipping = !is_end;
                continue;
            }
            line.push(byte);
            if is_end {
                break;
            }
            // Windows ends a line with `\r\n`, so a final `\r` is not part of the line's length.
            let without_cr = line.strip_suffix(b"\r").unwrap_or(&line);
            if without_cr.len() > MAX_LINE_BYTES {
                self.is_skipping = true;
                return Ok(Line::TooLong);
            }
        }
        if line.is_empty() {
            return Ok(Line::End);
        }
        let text = String::from_utf8_lossy(&line);
        // Notepad may put an invisible character, U+FEFF (the byte order mark), at the start of a
        // file. Remove it.
        let text = text.trim_start_matches('\u{FEFF}').trim();
        Ok(Line::Text(text.to_string()))
    }

    /// Reads one byte. Returns `None` at the end of the input.
    fn next_byte(&mut self) -> Result<Option<u8>, Error> {
        match self.bytes.next() {
            None => Ok(None),
            Some(Ok(byte)) => Ok(Some(byte)),
            Some(Err(cause)) => {
                let number = self.line_number;
                Err(Error::Input(format!("cannot read line {number}: {cause}")))
            }
        }
    }
}
