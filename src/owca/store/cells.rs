//! The text of one row's cells, to values: by the column's name, wherever the file has it.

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

    pub fn cell(&self, column: &str) -> &str {
        &self.cells[self.header.position(column)]
    }

    /// The cell without the mark that [`marked`] adds.
    pub fn text(&self, column: &str) -> String {
        let cell = self.cell(column);
        cell.strip_prefix('\'')
            .filter(|rest| rest.starts_with(FORMULA_STARTS))
            .unwrap_or(cell)
            .to_string()
    }

    pub fn number(&self, column: &str) -> Result<u64, String> {
        self.number_within(column, 0, MAX_NUMBER)
    }

    pub fn number_within(&self, column: &str, least: u64, most: u64) -> Result<u64, String> {
        match spelling::number(self.cell(column)) {
            Some(number) if (least..=most).contains(&number) => Ok(number),
            _ => Err(self.mistake(column, &format!("plain digits, from {least} to {most}"))),
        }
    }

    pub fn mistake(&self, column: &str, expected: &str) -> String {
        format!("{column} is {}, expected {expected}", quoted(self.cell(column)))
    }

    /// The cells of the columns that the game does not use, without blank ones at the end.
    pub fn extra(&self) -> Vec<String> {
        let cell = |position: &usize| self.cells.get(*position).map_or("", |cell| cell.as_ref());
        let positions = &self.header.extra_positions;
        let filled =
            positions.iter().rposition(|at| !cell(at).is_empty()).map_or(0, |last| last + 1);
        positions[..filled].iter().map(|at| cell(at).to_string()).collect()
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
    let first = cells[0].as_ref();
    let is_marker = first.starts_with("<<<<<<<") || first.starts_with(">>>>>>>");
    if is_marker && cells[1..].iter().all(|cell| cell.is_empty()) {
        return Err("git conflict markers; keep one side and delete the markers".to_string());
    }
    Ok(())
}
