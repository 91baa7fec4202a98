//! CSV text, to cells and back, as RFC 4180 has it: a cell that holds a separator, a quote or a
//! line break is put in quotes, and its own quotes are doubled.

use std::borrow::Cow;

/// Most cells are a slice of the file's text. Only one with a doubled quote needs a `String`.
pub type Cell<'a> = Cow<'a, str>;

/// Reads rows from the front of a text.
pub struct Reader<'a> {
    rest: &'a str,
    separator: u8,
    line: usize,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, separator: u8) -> Reader<'a> {
        Reader {
            rest: text,
            separator,
            line: 1,
        }
    }

    /// Fills `cells` with the next row that is not blank, and gives the line on which it starts.
    /// The caller lends the `Vec` so that a million rows do not make a million of them.
    pub fn next_row(&mut self, cells: &mut Vec<Cell<'a>>) -> Option<usize> {
        while !self.rest.is_empty() {
            let line = self.line;
            cells.clear();
            loop {
                cells.push(self.quoted_cell().unwrap_or_else(|| self.plain_cell()));
                if !self.skip(self.separator) {
                    break;
                }
            }
            // A line ends with LF, CRLF or CR.
            self.skip(b'\r');
            self.skip(b'\n');
            self.line += 1;
            if cells.iter().any(|cell| !cell.is_empty()) {
                return Some(line);
            }
        }
        None
    }

    fn plain_cell(&mut self) -> Cell<'a> {
        let (cell, rest) = self.split_at_cell_end(self.rest);
        self.rest = rest;
        Cow::Borrowed(trimmed(cell))
    }

    /// `None` unless the cell is properly quoted. Programs that know no quoting write a password
    /// such as `"abc` as it is, and that must not swallow the rows after it.
    fn quoted_cell(&mut self) -> Option<Cell<'a>> {
        let inside = self.rest.trim_start_matches(' ').strip_prefix('"')?;
        let mut end = inside.find('"')?;
        while inside[end..].starts_with("\"\"") {
            end += 2 + inside[end + 2..].find('"')?;
        }
        let (padding, rest) = self.split_at_cell_end(&inside[end + 1..]);
        if !padding.trim().is_empty() {
            return None;
        }
        let cell = &inside[..end];
        self.rest = rest;
        self.line += cell.matches('\n').count();
        Some(if cell.contains('"') {
            cell.replace("\"\"", "\"").into()
        } else {
            cell.into()
        })
    }

    fn split_at_cell_end(&self, text: &'a str) -> (&'a str, &'a str) {
        let is_end = |byte| byte == self.separator || byte == b'\n' || byte == b'\r';
        text.split_at(text.bytes().position(is_end).unwrap_or(text.len()))
    }

    /// Steps over `byte` if it comes next, and tells whether it did.
    fn skip(&mut self, byte: u8) -> bool {
        let found = self.rest.as_bytes().first() == Some(&byte);
        if found {
            self.rest = &self.rest[1..];
        }
        found
    }
}

/// `str::trim`, with a short cut: nearly every cell starts and ends with plain ASCII.
fn trimmed(cell: &str) -> &str {
    let is_plain = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_graphic);
    if is_plain(cell.as_bytes().first()) && is_plain(cell.as_bytes().last()) {
        return cell;
    }
    cell.trim()
}

/// Writes rows with `;` and LF, as UTF-8.
#[derive(Default)]
pub struct Writer {
    pub bytes: Vec<u8>,
}

impl Writer {
    pub fn cell(&mut self, cell: &str) -> &mut Writer {
        // Spaces at either end would be taken for padding.
        if cell.contains([';', '"', '\n', '\r']) || cell.len() != trimmed(cell).len() {
            self.bytes
                .extend(format!("\"{}\"", cell.replace('"', "\"\"")).as_bytes());
        } else {
            self.bytes.extend(cell.as_bytes());
        }
        self.bytes.push(b';');
        self
    }

    /// Writes the digits last to first and turns them round, which is quicker than `write!`.
    pub fn number(&mut self, mut number: u64) -> &mut Writer {
        let start = self.bytes.len();
        while number > 0 || self.bytes.len() == start {
            self.bytes.push(b'0' + (number % 10) as u8);
            number /= 10;
        }
        self.bytes[start..].reverse();
        self.bytes.push(b';');
        self
    }

    /// Turns the last cell's separator into the line's end.
    pub fn end_row(&mut self) {
        self.bytes.pop();
        self.bytes.push(b'\n');
    }
}
