//! Rows that another program has damaged.

use crate::owca::store::format::csv::{Row, MAX_COLUMNS};
use crate::owca::store::format::record::{Header, Record};

/// Refuses a row that cannot be data, and says why.
pub fn check(row: &Row<'_>) -> Result<(), String> {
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

/// Whether one row is really several.
///
/// A program that does not quote its cells may write the passwords `"abc` and, some rows later,
/// `xyz"`. That looks like one quoted cell with line breaks in it, and the users in between would
/// be lost. It is taken as several rows if the first line is as wide as a row, and `is_data`
/// accepts a later line.
pub fn is_several_rows<'a>(
    row: &Row<'a>,
    header: &Header,
    is_data: impl FnMut(Row<'a>) -> bool,
) -> bool {
    if !row.spans_lines {
        return false;
    }
    let mut lines = row.line_by_line();
    let fits = |first: Row<'_>| Record::new(header, first.cells).is_ok();
    lines.next().is_some_and(fits) && lines.any(is_data)
}

/// Git leaves these lines in a file that two people changed.
fn is_conflict_marker(row: &Row<'_>) -> bool {
    let first = &row.cells[0];
    let is_marker =
        first.starts_with("<<<<<<<") || first == "=======" || first.starts_with(">>>>>>>");
    is_marker && row.cells[1..].iter().all(|cell| cell.is_empty())
}
