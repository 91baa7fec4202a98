//! CSV text, to cells and back, as RFC 4180 has it: a cell that holds a separator, a quote or a
//! line break is put in quotes, and its own quotes are doubled.
//!
//! So it would be wrong to split the text at each line break and separator. A [`Reader`] goes from
//! left to right instead, and takes one cell at a time from the front of the text.

use std::borrow::Cow;
use std::fmt::Write;

/// A `Cow` is either borrowed or owned. Most cells are a slice of the file's text, and are not
/// copied. Only one that had to be changed, to undo a doubled quote, is a `String` of its own.
pub type Cell<'a> = Cow<'a, str>;

/// Blank cells past this many are dropped, and text there is refused. A row of a million `;` would
/// otherwise take far more memory than its text.
pub const MAX_COLUMNS: usize = 256;

/// The `'a` says that a row borrows from the text, and so cannot outlive it.
#[derive(Debug)]
pub struct Row<'a> {
    /// The line on which it starts, from 1.
    pub line: usize,
    pub cells: Vec<Cell<'a>>,
    /// Whether it has text past [`MAX_COLUMNS`].
    pub is_too_wide: bool,
    /// Whether a quoted cell goes on past the end of a line.
    pub spans_lines: bool,
    /// The row as it stands in the file, without its line's end.
    text: &'a str,
    separator: char,
}

impl<'a> Row<'a> {
    /// Reads the row again, as if every line break ended a row, even between quotes.
    pub fn line_by_line(&self) -> Reader<'a> {
        Reader {
            line: self.line,
            quotes_span_lines: false,
            ..Reader::new(self.text, self.separator)
        }
    }
}

/// The rows of a text that are not blank.
#[derive(Debug)]
pub struct Reader<'a> {
    /// What has not been read yet.
    rest: &'a str,
    separator: char,
    line: usize,
    quotes_span_lines: bool,
}

/// With this one method, a reader works in a `for` loop and has `take`, `find` and the rest.
impl<'a> Iterator for Reader<'a> {
    type Item = Row<'a>;

    fn next(&mut self) -> Option<Row<'a>> {
        while !self.rest.is_empty() {
            let row = self.row();
            if row.is_too_wide || row.cells.iter().any(|cell| !cell.is_empty()) {
                return Some(row);
            }
        }
        None
    }
}

impl<'a> Reader<'a> {
    /// The separator must be an ASCII character, because the reader looks for it byte by byte. In
    /// UTF-8, an ASCII byte is never part of another character.
    pub fn new(text: &'a str, separator: char) -> Reader<'a> {
        Reader {
            rest: text,
            separator,
            line: 1,
            quotes_span_lines: true,
        }
    }

    fn row(&mut self) -> Row<'a> {
        let (line, start) = (self.line, self.rest);
        let mut cells = Vec::with_capacity(8);
        cells.push(self.cell());
        let mut is_too_wide = false;
        while self.skip(self.separator) {
            let cell = self.cell();
            if cells.len() < MAX_COLUMNS {
                cells.push(cell);
            } else if !cell.is_empty() {
                is_too_wide = true;
            }
        }
        let text = &start[..start.len() - self.rest.len()];
        let spans_lines = self.line > line;
        // A line ends with LF, CRLF or CR.
        self.skip('\r');
        self.skip('\n');
        self.line += 1;
        Row {
            line,
            cells,
            is_too_wide,
            spans_lines,
            text,
            separator: self.separator,
        }
    }

    fn cell(&mut self) -> Cell<'a> {
        if let Some(cell) = self.quoted_cell() {
            return cell;
        }
        let (cell, rest) = self.split_at_cell_end(self.rest);
        self.rest = rest;
        Cow::Borrowed(cell.trim())
    }

    /// `None` unless the cell is properly quoted. Some programs write a password such as `"abc`
    /// without quoting it. The rows after it must not be read as part of that cell.
    fn quoted_cell(&mut self) -> Option<Cell<'a>> {
        let after_quote = self.rest.trim_start_matches(' ').strip_prefix('"')?;
        let end = closing_quote(after_quote)?;
        let (padding, rest) = self.split_at_cell_end(&after_quote[end + 1..]);
        if !padding.trim().is_empty() {
            return None;
        }
        let cell = &after_quote[..end];
        let breaks = line_breaks(cell);
        if breaks > 0 && !self.quotes_span_lines {
            return None;
        }
        self.rest = rest;
        self.line += breaks;
        if cell.contains('"') {
            Some(Cow::Owned(cell.replace("\"\"", "\"")))
        } else {
            Some(Cow::Borrowed(cell))
        }
    }

    fn split_at_cell_end(&self, text: &'a str) -> (&'a str, &'a str) {
        let is_end = |byte| [self.separator, '\n', '\r'].contains(&char::from(byte));
        let end = text.bytes().position(is_end);
        text.split_at(end.unwrap_or(text.len()))
    }

    /// Steps over `mark` if it comes next, and tells whether it did.
    fn skip(&mut self, mark: char) -> bool {
        let found = self.rest.starts_with(mark);
        if found {
            self.rest = &self.rest[mark.len_utf8()..];
        }
        found
    }
}

/// Where the first quote is that is not doubled.
fn closing_quote(text: &str) -> Option<usize> {
    let mut start = 0;
    loop {
        let quote = start + text[start..].find('"')?;
        if !text[quote + 1..].starts_with('"') {
            return Some(quote);
        }
        start = quote + 2;
    }
}

fn line_breaks(text: &str) -> usize {
    text.matches(['\n', '\r']).count() - text.matches("\r\n").count()
}

/// Builds a text a cell at a time, with `;` between cells and LF after each row.
#[derive(Debug, Default)]
pub struct Writer {
    pub text: String,
    cells_in_row: usize,
}

impl Writer {
    pub fn cell(&mut self, cell: &str) {
        self.start_cell();
        // Without quotes, spaces at either end would be taken for padding.
        if cell.contains([';', '"', '\n', '\r']) || cell.trim().len() < cell.len() {
            self.text += &format!("\"{}\"", cell.replace('"', "\"\""));
        } else {
            self.text += cell;
        }
    }

    pub fn number(&mut self, number: u64) {
        self.start_cell();
        write!(self.text, "{number}").expect("writing to a String cannot fail");
    }

    pub fn end_row(&mut self) {
        self.text.push('\n');
        self.cells_in_row = 0;
    }

    fn start_cell(&mut self) {
        if self.cells_in_row > 0 {
            self.text.push(';');
        }
        self.cells_in_row += 1;
    }
}
