//! Finds a file's header, and with it the separator.
//!
//! Nothing is guessed from counting commas. Each separator is tried on the first rows, and the row
//! that names the most of the file's columns is the header.

use super::{broken_rows, spelling};
use crate::owca::store::data::error::LoadError;
use crate::owca::store::format::csv::{Reader, Row};
use crate::owca::store::format::files::SaveFile;
use crate::owca::store::format::record::Header;

const SEPARATORS: [char; 3] = [';', ',', '\t'];
/// How far down the header may be, under a title or a `sep=;` line.
const ROWS_SEARCHED: usize = 30;

/// How one file is laid out.
#[derive(Debug)]
pub struct Layout {
    pub file: &'static SaveFile,
    pub header: Header,
    /// Whether a species is given by its name, not its id.
    pub names_species: bool,
}

/// Whether a file holds nothing, or only a spreadsheet's empty cells.
pub fn is_blank(text: &str) -> bool {
    let is_filler = |c: char| c.is_whitespace() || SEPARATORS.contains(&c);
    text.chars().all(is_filler)
}

/// Gives the layout, and the rows below the header.
pub fn find<'a>(file: &'static SaveFile, text: &'a str) -> Result<(Layout, Reader<'a>), LoadError> {
    let Some((separator, header_row)) = search(file, text) else {
        return Err(LoadError::about_header(file, Some(1), "no header"));
    };
    let mut rows = Reader::new(text, separator);
    // `by_ref` lends the reader to the loop, so that it can go on from there afterwards.
    for row in rows.by_ref() {
        if row.line == header_row.line {
            break;
        }
        check_title(&row, header_row.line)
            .map_err(|cause| LoadError::new(file, Some(row.line), cause))?;
    }
    check_header(&header_row)
        .map_err(|cause| LoadError::new(file, Some(header_row.line), cause))?;
    match layout(file, &header_row) {
        Ok(layout) => Ok((layout, rows)),
        Err(cause) => Err(LoadError::about_header(file, Some(header_row.line), &cause)),
    }
}

/// The separator and the row that give the most of the file's columns.
fn search<'a>(file: &SaveFile, text: &'a str) -> Option<(char, Row<'a>)> {
    let mut best = None;
    let mut most_found = 0;
    for separator in SEPARATORS {
        for row in Reader::new(text, separator).take(ROWS_SEARCHED) {
            let found = find_columns(file, &row).len();
            if found > most_found {
                most_found = found;
                best = Some((separator, row));
            }
            if found == file.columns.len() {
                return best;
            }
        }
    }
    best
}

/// Each of the file's columns that the row names, in any spelling, and its position.
fn find_columns(file: &SaveFile, row: &Row<'_>) -> Vec<(&'static str, usize)> {
    let names: Vec<String> = row.cells.iter().map(|c| spelling::normalized(c)).collect();
    let mut found = Vec::new();
    for &column in file.columns {
        if let Some(position) = spelling::find_column(file, column, &names) {
            found.push((column, position));
        }
    }
    found
}

/// Sorting a sheet can put real rows above the header, and those must not be dropped as titles.
fn check_title(row: &Row<'_>, header_line: usize) -> Result<(), String> {
    broken_rows::check(row)?;
    if looks_like_data(row) {
        return Err(format!("a row above the header on line {header_line}"));
    }
    Ok(())
}

/// A column's name may have a line break in it. But if a row of data is inside the name, a quote
/// was not closed.
fn check_header(row: &Row<'_>) -> Result<(), String> {
    broken_rows::check(row)?;
    if !row.spans_lines {
        return Ok(());
    }
    match row.line_by_line().skip(1).find(looks_like_data) {
        Some(data) => Err(format!("a quote here swallows line {}", data.line)),
        None => Ok(()),
    }
}

fn looks_like_data(row: &Row<'_>) -> bool {
    let filled = row.cells.iter().filter(|cell| !cell.is_empty()).count();
    let has_number = row.cells.iter().any(|c| spelling::number(c).is_some());
    filled >= 3 && has_number
}

/// Gives the known columns their usual names, and makes a header of the result.
fn layout(file: &'static SaveFile, row: &Row<'_>) -> Result<Layout, String> {
    let mut names: Vec<String> = row.cells.iter().map(|cell| cell.to_string()).collect();
    let mut species_names = None;
    for (column, position) in find_columns(file, row) {
        if spelling::normalized(&names[position]) == spelling::SPECIES_NAME {
            species_names = Some((position, names[position].clone()));
        }
        names[position] = column.to_string();
    }
    let mut header = Header::new(file, names)?;
    let names_species = species_names.is_some();
    // That column is kept as an extra one too, because a name may match no species.
    if let Some(column) = species_names {
        header.extra.push(column);
        header.extra.sort();
    }
    Ok(Layout {
        file,
        header,
        names_species,
    })
}
