//! Rows that another program has damaged.

use crate::owca::store::csv::Row;

/// Refuses a row that cannot be data, and says why.
pub fn check(row: &Row<'_>) -> Result<(), String> {
    if is_conflict_marker(row) {
        return Err("git conflict markers; keep one side and delete the markers".to_string());
    }
    Ok(())
}

/// Git leaves these lines in a file that two people changed.
fn is_conflict_marker(row: &Row<'_>) -> bool {
    let first = &row.cells[0];
    let is_marker =
        first.starts_with("<<<<<<<") || first == "=======" || first.starts_with(">>>>>>>");
    is_marker && row.cells[1..].iter().all(|cell| cell.is_empty())
}
