//! Finds CSV rows that another program has damaged.

use crate::owca::store::format::csv::{Row, MAX_COLUMNS};
use crate::owca::store::format::record::{Header, Record};

/// Returns an error message if the row has too many cells, or is a line that Git added in a merge
/// conflict.
pub fn check_row(row: &Row<'_>) -> Result<(), String> {
    if is_conflict_marker(row) {
        return Err("git conflict markers; keep one side and delete the markers".to_string());
    }
    if row.is_too_wide {
        return Err(format!(
            "text past column {MAX_COLUMNS}, the last that a save may use"
        ));
    }
    Ok(())
}

/// Whether the CSV reader has wrongly joined several rows into one row.
///
/// For example, another program may write the password `"abc` in one row, and `xyz"` in a later
/// row. Everything between the two quotes then looks like one cell, and the users in those rows
/// would be lost. So this function reads each line of the row separately. It returns true if the
/// first line has the right number of cells, and `is_data` says that a later line is a valid row.
pub fn is_several_rows<'a>(
    row: &Row<'a>,
    header: &Header,
    is_data: impl FnMut(Row<'a>) -> bool,
) -> bool {
    if !row.spans_lines {
        return false;
    }
    let mut lines = row.reread_lines();
    let fits = |first: Row<'_>| Record::new(header, first.cells).is_ok();
    lines.next().is_some_and(fits) && lines.any(is_data)
}

/// Whether the row is a line such as `<<<<<<<`. Git adds those lines when it cannot merge two
/// people's changes.
fn is_conflict_marker(row: &Row<'_>) -> bool {
    let first = &row.cells[0];
    let is_marker =
        first.starts_with("<<<<<<<") || first == "=======" || first.starts_with(">>>>>>>");
    is_marker && row.cells[1..].iter().all(|cell| cell.is_empty())
}
