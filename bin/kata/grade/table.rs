//! Reads and writes a CSV file, even after a teacher has saved it from a spreadsheet program.

use std::path::Path;

use anyhow::{ensure, Result};

use crate::files::{self, text};

/// The cells of one row of a table.
pub type Cells = Vec<String>;

#[derive(Clone)]
pub struct Table {
    /// The rows that come before the header, such as a title.
    pub rows_above_header: Vec<Cells>,
    pub header: Cells,
    /// The rows after the header. Each row has at least as many cells as the header.
    pub rows: Vec<Cells>,
    /// The character between two cells. It is usually `,`, but Excel uses `;` in countries that
    /// write `1,5` for one and a half.
    pub separator: u8,
}

impl Table {
    pub fn new(header: Cells) -> Table {
        Table {
            rows_above_header: Vec::new(),
            header,
            rows: Vec::new(),
            separator: b',',
        }
    }

    /// Reads a CSV file, and tries `,`, `;` and tab as the separator. The header is the first row
    /// for which `is_header` returns true. Returns `None` if no row is the header.
    pub fn read(path: &Path, is_header: impl Fn(&[String]) -> bool) -> Result<Option<Table>> {
        let bytes = files::read(path)?;
        ensure!(
            !bytes.starts_with(b"PK\x03\x04"),
            "{} is a workbook or a zip, and not a CSV file; save it as CSV",
            path.display()
        );
        let text = text::decode(&bytes);
        for separator in *b",;\t" {
            let mut rows_above_header: Vec<Cells> = csv::ReaderBuilder::new()
                .delimiter(separator)
                .has_headers(false)
                .flexible(true)
                .from_reader(text.as_bytes())
                .into_deserialize()
                .collect::<Result<_, _>>()?;
            let Some(at) = rows_above_header.iter().position(|row| is_header(row)) else {
                continue;
            };
            let mut rows = rows_above_header.split_off(at);
            let header = rows.remove(0);
            for row in &mut rows {
                row.resize(row.len().max(header.len()), String::new());
            }
            return Ok(Some(Table {
                rows_above_header,
                header,
                rows,
                separator,
            }));
        }
        Ok(None)
    }

    pub fn column_index(&self, name: &str) -> Option<usize> {
        find_cell_index(&self.header, name)
    }

    pub fn to_csv(&self) -> Result<Vec<u8>> {
        let mut csv = csv::WriterBuilder::new()
            .delimiter(self.separator)
            .flexible(true)
            .from_writer(Vec::new());
        for row in self
            .rows_above_header
            .iter()
            .chain([&self.header])
            .chain(&self.rows)
        {
            csv.write_record(row)?;
        }
        Ok(csv.into_inner()?)
    }
}

/// Finds the index of the cell whose text is `name`. Capital letters and the spaces around the text
/// do not matter.
pub fn find_cell_index(row: &[String], name: &str) -> Option<usize> {
    let name = name.trim().to_lowercase();
    row.iter()
        .position(|cell| cell.trim().to_lowercase() == name)
}

pub fn is_blank(row: &[String]) -> bool {
    row.iter().all(|cell| cell.trim().is_empty())
}

/// Reads a number such as `17.5`, `17,5`, `1,000.00` or `1.000,00`. Returns `None` for `1,000` and
/// `1.000`, because they mean 1 in some countries and 1000 in others.
pub fn parse_number(cell: &str) -> Option<f64> {
    let cell = cell.trim();
    let (whole, decimals) = cell.rsplit_once(['.', ',']).unwrap_or((cell, ""));
    let whole = whole.replace(['.', ',', ' ', '\u{A0}'], "");
    let number: f64 = format!("{whole}.{decimals}").parse().ok()?;
    (decimals != "000" && number.is_finite()).then_some(number)
}

#[cfg(test)]
mod tests {
    use super::parse_number;

    #[test]
    fn a_number_may_have_either_decimal_sign() {
        let read = [" 17.5", "17,5", "20", "1,000.00", "1.000,00"].map(parse_number);
        assert_eq!(read, [17.5, 17.5, 20.0, 1000.0, 1000.0].map(Some));
        assert_eq!(
            ["", "EX", "1,000", "inf", "5%"].map(parse_number),
            [None; 5]
        );
    }
}
