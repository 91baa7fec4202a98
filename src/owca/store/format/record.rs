//! Reads a row's cells by the names of their columns.
//!
//! A file's [`Header`] says where each column is. A [`Record`] is a row together with that header,
//! so `record.number("oc")` works whatever the order of the columns.

use std::ops::RangeInclusive;

use super::csv::Cell;
use super::files::SaveFile;
use crate::owca::rules::limits::MAX_NUMBER;
use crate::text::quoted;

/// A spreadsheet treats text that starts with `=`, `+`, `-` or `@` as a formula. To prevent that,
/// saving writes `=abc` as `'=abc`, and loading removes the `'` again. `'` is in this list too, so
/// that loading does not remove a `'` that belongs to the text.
const FORMULA_CHARS: [char; 5] = ['=', '+', '-', '@', '\''];

/// The names and positions of the columns of one CSV file.
#[derive(Debug)]
pub struct Header {
    /// The name and position of each column that the game uses.
    pub known: Vec<(&'static str, usize)>,
    /// The position and name of each column that the game does not use, from left to right.
    pub extra: Vec<(usize, String)>,
    width: usize,
    /// The number of columns, without any columns at the end that have no name.
    named_width: usize,
}

impl Header {
    /// Makes a header from the column `names` in the first row of a CSV file. Fails if one of
    /// `file.columns` is missing.
    pub fn new(file: &SaveFile, names: Vec<String>) -> Result<Header, String> {
        let mut known = Vec::new();
        for &column in file.columns {
            match names.iter().position(|name| name == column) {
                Some(position) => known.push((column, position)),
                None => return Err(format!("no column {column}")),
            }
        }
        let width = names.len();
        let nameless = names.iter().rev().take_while(|name| name.is_empty());
        let named_width = width - nameless.count();
        let mut extra: Vec<(usize, String)> = names.into_iter().enumerate().collect();
        extra.retain(|(position, _)| known.iter().all(|(_, used)| used != position));
        Ok(Header {
            known,
            extra,
            width,
            named_width,
        })
    }

    /// The index of `column` in each row. Panics if `files.rs` does not list that column for this
    /// file, which would be a bug in the caller.
    fn position(&self, column: &str) -> usize {
        let found = self.known.iter().find(|(name, _)| *name == column);
        found.expect("a column that files.rs lists").1
    }
}

/// One row of a CSV file, with the header that gives the names of its columns.
#[derive(Debug)]
pub struct Record<'a> {
    pub header: &'a Header,
    pub cells: Vec<Cell<'a>>,
}

impl<'a> Record<'a> {
    /// Joins a row's cells with the header. Fails if the row has too few cells, or has text after
    /// the header's last column.
    pub fn new(header: &'a Header, cells: Vec<Cell<'a>>) -> Result<Record<'a>, String> {
        let (found, expected) = (cells.len(), header.named_width);
        let overflows = cells.iter().skip(header.width).any(|cell| !cell.is_empty());
        if found < expected || overflows {
            return Err(format!(
                "a row of the wrong width: {found} cells under {expected} columns"
            ));
        }
        Ok(Record { header, cells })
    }

    pub fn cell(&self, column: &str) -> &str {
        &self.cells[self.header.position(column)]
    }

    pub fn set_cell(&mut self, column: &str, cell: impl Into<Cell<'a>>) {
        self.cells[self.header.position(column)] = cell.into();
    }

    /// The text of a cell. Saving puts a `'` before text that looks like a spreadsheet formula (see
    /// [`escape_formula`]), and this removes that `'`.
    pub fn text(&self, column: &str) -> String {
        let cell = self.cell(column);
        match cell.strip_prefix('\'') {
            Some(rest) if rest.starts_with(FORMULA_CHARS) => rest.to_string(),
            _ => cell.to_string(),
        }
    }

    pub fn number(&self, column: &str) -> Result<u64, String> {
        self.number_within(column, 0..=MAX_NUMBER)
    }

    pub fn number_within(&self, column: &str, allowed: RangeInclusive<u64>) -> Result<u64, String> {
        let (least, most) = (allowed.start(), allowed.end());
        match self.cell(column).parse() {
            Ok(number) if allowed.contains(&number) => Ok(number),
            _ => Err(self.error_message(column, &format!("plain digits, from {least} to {most}"))),
        }
    }

    pub fn error_message(&self, column: &str, expected: &str) -> String {
        let found = quoted(self.cell(column));
        format!("{column} is {found}, expected {expected}")
    }
}

/// Puts a `'` before a name or password that a spreadsheet would read as a formula.
pub fn escape_formula(text: &str) -> String {
    if text.starts_with(FORMULA_CHARS) {
        format!("'{text}")
    } else {
        text.to_string()
    }
}
