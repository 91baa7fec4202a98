//! Reads a row's cells by the names of their columns.
//!
//! A file's [`Header`] says where each column is. A [`Record`] is a row together with that header,
//! so `record.number("oc")` works whatever the order of the columns.

use std::ops::RangeInclusive;

use super::csv::Cell;
use super::files::SaveFile;
use crate::owca::rules::limits::MAX_NUMBER;
use crate::text::quoted;

/// A spreadsheet treats text that starts with `=`, `+`, `-` or `@` as a formula. A `'` before the
/// text prevents that. So text that already starts with `'` needs one more `'` too.
const FORMULA_STARTS: [char; 5] = ['=', '+', '-', '@', '\''];

#[derive(Debug)]
pub struct Header {
    /// The name and position of each column that the game uses.
    pub known: Vec<(&'static str, usize)>,
    /// The position and name of each other column, from left to right.
    pub extra: Vec<(usize, String)>,
    width: usize,
    /// The number of columns, without any columns at the end that have no name.
    named_width: usize,
}

impl Header {
    /// Fails unless `names` has every column of the file.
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

    /// Panics if the file has no such column, which would be a bug in `rows.rs`.
    fn position(&self, column: &str) -> usize {
        let found = self.known.iter().find(|(name, _)| *name == column);
        found.expect("a column that files.rs lists").1
    }
}

#[derive(Debug)]
pub struct Record<'a> {
    pub header: &'a Header,
    pub cells: Vec<Cell<'a>>,
}

impl<'a> Record<'a> {
    /// Fails if the row has too few cells for the header, or has text after the header's last
    /// column.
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

    /// The text of a cell, without the `'` that [`escape_formula`] may have added at its start.
    pub fn text(&self, column: &str) -> String {
        let cell = self.cell(column);
        match cell.strip_prefix('\'') {
            Some(rest) if rest.starts_with(FORMULA_STARTS) => rest.to_string(),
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
    if text.starts_with(FORMULA_STARTS) {
        format!("'{text}")
    } else {
        text.to_string()
    }
}
