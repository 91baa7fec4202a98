//! Finds a file's header, and with it the separator and the order of the columns.
//!
//! Nothing is guessed from counting commas. Each separator is tried on the first rows, and the row
//! that names the most of the file's columns is the header.

use super::spelling;
use crate::owca::store::cells::refuse_conflict_marker;
use crate::owca::store::csv::{Cell, Reader};
use crate::owca::store::files::File;
use crate::owca::store::LoadError;

const SEPARATORS: [u8; 3] = [b';', b',', b'\t'];
/// How far down the header may be, under a title or a `sep=;` line.
const ROWS_SEARCHED: usize = 30;

pub struct Header {
    line: usize,
    names: Vec<String>,
    /// Each of the file's columns that it has, and where.
    pub positions: Vec<(&'static str, usize)>,
    pub extra_positions: Vec<usize>,
    pub width: usize,
    /// The width without nameless columns at the end.
    pub named_width: usize,
    /// Whether a species is given by its name, not its id.
    pub names_species: bool,
}

impl Header {
    /// Gives the header, and a reader for the rows below it.
    pub fn find<'a>(file: &File, text: &'a str) -> Result<(Header, Reader<'a>), LoadError> {
        let mut best: Option<(Header, u8)> = None;
        let mut cells = Vec::new();
        'search: for separator in SEPARATORS {
            let mut reader = Reader::new(text, separator);
            for _ in 0..ROWS_SEARCHED {
                let Some(line) = reader.next_row(&mut cells) else {
                    break;
                };
                let header = Header::new(file, line, &cells);
                let found = header.positions.len();
                if found > best.as_ref().map_or(0, |(best, _)| best.positions.len()) {
                    best = Some((header, separator));
                }
                if found == file.columns.len() {
                    break 'search;
                }
            }
        }

        let (header, separator) = best.ok_or_else(|| file.header_error(Some(1), "no header"))?;
        let reader = header.skip_titles(file, Reader::new(text, separator))?;
        match file
            .columns
            .iter()
            .find(|column| !header.positions.iter().any(|p| p.0 == **column))
        {
            Some(column) => {
                Err(file.header_error(Some(header.line), &format!("no column {column}")))
            }
            None => Ok((header, reader)),
        }
    }

    fn new(file: &File, line: usize, cells: &[Cell<'_>]) -> Header {
        let squeezed: Vec<String> = cells.iter().map(|cell| spelling::squeezed(cell)).collect();
        let find = |column: &&'static str| {
            Some((*column, spelling::column(file.name, column, &squeezed)?))
        };
        let positions: Vec<(&str, usize)> = file.columns.iter().filter_map(find).collect();
        let is_known = |at: usize| positions.iter().any(|known| known.1 == at);
        // That column is read, and kept as an extra one too, because a name may match no species.
        let holds_names = |at: usize| is_known(at) && squeezed[at] == spelling::SPECIES_NAME;
        Header {
            line,
            names: cells.iter().map(|cell| cell.to_string()).collect(),
            extra_positions: (0..cells.len())
                .filter(|at| !is_known(*at) || holds_names(*at))
                .collect(),
            width: cells.len(),
            named_width: cells
                .iter()
                .rposition(|cell| !cell.is_empty())
                .map_or(0, |last| last + 1),
            names_species: (0..cells.len()).any(holds_names),
            positions,
        }
    }

    /// Reads up to and including the header. Sorting a sheet can put real rows above it, and those
    /// must not be dropped as titles.
    fn skip_titles<'a>(
        &self,
        file: &File,
        mut reader: Reader<'a>,
    ) -> Result<Reader<'a>, LoadError> {
        let mut cells = Vec::new();
        while let Some(line) = reader.next_row(&mut cells).filter(|line| *line < self.line) {
            refuse_conflict_marker(&cells).map_err(|cause| file.error(Some(line), cause))?;
            let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
            let has_number = cells.iter().any(|cell| spelling::number(cell).is_some());
            if filled >= 3 && has_number {
                return Err(file.error(
                    Some(line),
                    format!("a row above the header on line {}", self.line),
                ));
            }
        }
        Ok(reader)
    }

    /// The extra columns' names. Rows have text in the first `filled`; after those, a nameless
    /// column at the end is only a spreadsheet's leftover.
    pub fn extra_columns(&self, filled: usize) -> Vec<String> {
        let mut names: Vec<String> = self
            .extra_positions
            .iter()
            .map(|at| self.names[*at].clone())
            .collect();
        while names.len() > filled && names.last().is_some_and(String::is_empty) {
            names.pop();
        }
        names
    }
}
