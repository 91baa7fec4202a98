//! Finds a CSV file's header (the row of column names) and its separator (`;`, `,` or a tab).
//!
//! The code reads the first rows three times, once with each separator. The header is the row that
//! contains the largest number of the expected column names.

use super::{broken_rows, spelling};
use crate::owca::store::data::error::LoadError;
use crate::owca::store::format::csv::{Reader, Row};
use crate::owca::store::format::files::SaveFile;
use crate::owca::store::format::record::Header;

const SEPARATORS: [char; 3] = [';', ',', '\t'];
/// How many rows are searched for the header. Other rows may come before the header, such as a
/// title, or the line `sep=;` that tells Excel the separator.
const MAX_ROWS_TO_SEARCH: usize = 30;

/// Which columns one CSV file has, and where they are.
#[derive(Debug)]
pub struct Layout {
    pub file: &'static SaveFile,
    pub header: Header,
    /// Whether the file's rows have the name of a species, such as `Zapwing`, instead of its id.
    pub uses_species_names: bool,
}

/// Whether the text has only spaces, line breaks and separators.
pub fn is_blank(text: &str) -> bool {
    let is_filler = |c: char| c.is_whitespace() || SEPARATORS.contains(&c);
    text.chars().all(is_filler)
}

/// Finds the header. Returns the positions of the columns, and a reader for the rows below the
/// header.
pub fn find_layout<'a>(
    file: &'static SaveFile,
    text: &'a str,
) -> Result<(Layout, Reader<'a>), LoadError> {
    let Some((separator, header_row)) = find_header_row(file, text) else {
        return Err(LoadError::about_header(file, Some(1), "no header"));
    };
    let mut rows = Reader::new(text, separator);
    // With `by_ref`, the loop only borrows the reader. So after the loop, the reader can still give
    // the remaining rows.
    for row in rows.by_ref() {
        if row.line == header_row.line {
            break;
        }
        check_title(&row, header_row.line)
            .map_err(|cause| LoadError::new(file, Some(row.line), cause))?;
    }
    check_header(&header_row)
        .map_err(|cause| LoadError::new(file, Some(header_row.line), cause))?;
    match read_layout(file, &header_row) {
        Ok(layout) => Ok((layout, rows)),
        Err(cause) => Err(LoadError::about_header(file, Some(header_row.line), &cause)),
    }
}

/// Finds the row that has the largest number of the expected column names. Returns that row, and
/// the separator with which it was read.
fn find_header_row<'a>(file: &SaveFile, text: &'a str) -> Option<(char, Row<'a>)> {
    let mut best = None;
    let mut most_found = 0;
    for separator in SEPARATORS {
        for row in Reader::new(text, separator).take(MAX_ROWS_TO_SEARCH) {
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

/// Finds the file's expected columns in this row, in any accepted spelling. Returns the name and
/// the position of each column that was found.
fn find_columns(file: &SaveFile, row: &Row<'_>) -> Vec<(&'static str, usize)> {
    let names: Vec<String> = row
        .cells
        .iter()
        .map(|c| spelling::normalize_name(c))
        .collect();
    let mut found = Vec::new();
    for &column in file.columns {
        if let Some(position) = spelling::find_column(file, column, &names) {
            found.push((column, position));
        }
    }
    found
}

/// Fails if a row above the header looks like data. Loading ignores the rows above the header,
/// because they are usually titles. But sorting in a spreadsheet can move real data there, and that
/// data must not be lost.
fn check_title(row: &Row<'_>, header_line: usize) -> Result<(), String> {
    broken_rows::check_row(row)?;
    if looks_like_data(row) {
        return Err(format!("a row above the header on line {header_line}"));
    }
    Ok(())
}

/// Fails if the header row is damaged. A quoted column name may contain a line break. But if the
/// name contains a whole row of data, somebody forgot a closing quote.
fn check_header(row: &Row<'_>) -> Result<(), String> {
    broken_rows::check_row(row)?;
    if !row.spans_lines {
        return Ok(());
    }
    match row.reread_lines().skip(1).find(looks_like_data) {
        Some(data) => Err(format!("a quote here swallows line {}", data.line)),
        None => Ok(()),
    }
}

fn looks_like_data(row: &Row<'_>) -> bool {
    let filled = row.cells.iter().filter(|cell| !cell.is_empty()).count();
    let has_number = row
        .cells
        .iter()
        .any(|c| spelling::parse_number(c).is_some());
    filled >= 3 && has_number
}

/// Makes a [`Layout`] from the header row. A column with another accepted name gets its usual name.
/// For example, `harga` becomes `price`.
fn read_layout(file: &'static SaveFile, row: &Row<'_>) -> Result<Layout, String> {
    let mut names: Vec<String> = row.cells.iter().map(|cell| cell.to_string()).collect();
    let mut species_names = None;
    for (column, position) in find_columns(file, row) {
        if spelling::normalize_name(&names[position]) == spelling::SPECIES_NAME_COLUMN {
            species_names = Some((position, names[position].clone()));
        }
        names[position] = column.to_string();
    }
    let mut header = Header::new(file, names)?;
    let uses_species_names = species_names.is_some();
    // Loading replaces each species name with an id, and saving writes only the id. A name that
    // matches no species would be lost. So also keep the names as an extra column, which saving
    // writes unchanged.
    if let Some(column) = species_names {
        header.extra.push(column);
        header.extra.sort();
    }
    Ok(Layout {
        file,
        header,
        uses_species_names,
    })
}
