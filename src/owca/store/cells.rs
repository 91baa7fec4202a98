//! One row's cells, put in the order of the file's usual columns, and read as numbers or text.

use std::array;

use super::csv::Cell;
use super::lenient::{spelling, Header};
use crate::owca::rules::MAX_NUMBER;
use crate::program::quoted;

/// A spreadsheet takes text that starts with one of these for a formula, unless a `'` comes first.
const FORMULA_STARTS: [char; 5] = ['=', '+', '-', '@', '\''];

pub struct Cells<'a> {
    pub header: &'a Header,
    cells: &'a [Cell<'a>],
}

impl<'a> Cells<'a> {
    /// Fails unless the row fits the header. Blank cells past the last named column do not count.
    pub fn new(header: &'a Header, cells: &'a [Cell<'a>]) -> Result<Cells<'a>, String> {
        refuse_conflict_marker(cells)?;
        let overflows = cells.iter().skip(header.width).any(|cell| !cell.is_empty());
        if cells.len() < header.named_width || overflows {
            let (found, expected) = (cells.len(), header.named_width);
            return Err(format!(
                "a row of the wrong width: {found} cells under {expected} columns"
            ));
        }
        Ok(Cells { header, cells })
    }

    /// The known columns, in their usual order, wherever this file has them.
    pub fn fields<const N: usize>(&self) -> [Field<'a>; N] {
        array::from_fn(|n| {
            let (column, position) = self.header.positions[n];
            Field {
                column,
                cell: &self.cells[position],
            }
        })
    }

    /// The cells of the columns that the game does not use, without blank ones at the end.
    pub fn extra(&self) -> Vec<String> {
        let mut extra = Vec::new();
        for (n, position) in self.header.extra_positions.iter().enumerate() {
            if let Some(cell) = self.cells.get(*position).filter(|cell| !cell.is_empty()) {
                extra.resize(n, String::new());
                extra.push(cell.to_string());
            }
        }
        extra
    }
}

/// A cell that knows its column, to name it in an error.
pub struct Field<'a> {
    column: &'static str,
    pub cell: &'a str,
}

impl Field<'_> {
    /// The cell without the mark that [`marked`] adds.
    pub fn text(&self) -> String {
        let unmarked = self
            .cell
            .strip_prefix('\'')
            .filter(|rest| rest.starts_with(FORMULA_STARTS));
        unmarked.unwrap_or(self.cell).to_string()
    }

    pub fn number(&self) -> Result<u64, String> {
        self.number_within(0, MAX_NUMBER)
    }

    pub fn number_within(&self, least: u64, most: u64) -> Result<u64, String> {
        match spelling::number(self.cell) {
            Some(number) if (least..=most).contains(&number) => Ok(number),
            _ => Err(self.mistake(&format!("plain digits, from {least} to {most}"))),
        }
    }

    pub fn mistake(&self, expected: &str) -> String {
        format!(
            "{} is {}, expected {expected}",
            self.column,
            quoted(self.cell)
        )
    }
}

/// Keeps a name or a password as text in a spreadsheet.
pub fn marked(text: &str) -> Cell<'_> {
    if text.starts_with(FORMULA_STARTS) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

/// Git leaves these lines in a file that two people changed.
pub fn refuse_conflict_marker(cells: &[Cell<'_>]) -> Result<(), String> {
    let is_marker = |start: &&str| cells[0].starts_with(start);
    let stands_alone = cells[1..].iter().all(|cell| cell.is_empty());
    if stands_alone && (cells[0] == "=======" || ["<<<<<<<", ">>>>>>>"].iter().any(is_marker)) {
        return Err("git conflict markers; keep one side and delete the markers".to_string());
    }
    Ok(())
}
