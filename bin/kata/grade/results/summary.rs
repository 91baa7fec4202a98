//! Writes the summary that the teacher sees when the marking ends.

use std::cmp::Reverse;

use super::grades::StudentResult;
use crate::grade::marking::exam::Exam;
use crate::report::{self, escape_invisible};

const MAX_FAILED_CASES_SHOWN: usize = 5;
/// The most `#` characters in one bar of the chart of scores.
const MAX_BAR_LENGTH: usize = 40;

/// Returns the summary: a chart of the scores, the cases that failed most often, and the students
/// whose work the teacher should check.
pub fn summary_text(exam: &Exam<'_>, rows: &[StudentResult]) -> String {
    let without_a_score = rows.iter().filter(|row| row.score.is_none());
    let without_a_score =
        without_a_score.map(|row| format!("{}: {}", row.student_name, row.status));
    let to_check = rows.iter().filter(|row| !row.notes_for_teacher.is_empty());
    let to_check =
        to_check.map(|row| format!("{}: {}", row.student_name, row.notes_for_teacher.join("; ")));
    let parts = [
        score_histogram(rows),
        most_failed_cases(exam, rows),
        list_with_heading("Without a score", without_a_score),
        list_with_heading("Please check these students", to_check),
    ];
    report::join_lines(parts.concat())
}

/// Describes how `--update` changed a student's score. `old_score` is `None` if the student was not
/// in `grades.csv` before.
pub fn describe_score_change(row: &StudentResult, old_score: Option<String>) -> String {
    let student = &row.student_name;
    let new = row.score.map_or("no score".into(), |it| it.to_string());
    match old_score.as_deref() {
        None => format!("{student}: {new}, in a new row"),
        Some("") => format!("{student}: {new} (it was empty)"),
        Some(old) => format!("{student}: {new} (it was {old})"),
    }
}

/// Returns the heading and then one indented line for each item. If there are no items, the heading
/// is left out too.
pub fn list_with_heading(heading: &str, items: impl IntoIterator<Item = String>) -> Vec<String> {
    let indented = |item: String| format!("  {}", escape_invisible(item));
    let mut lines: Vec<String> = items.into_iter().map(indented).collect();
    if !lines.is_empty() {
        lines.insert(0, format!("\n{}:", escape_invisible(heading)));
    }
    lines
}

fn score_histogram(rows: &[StudentResult]) -> Vec<String> {
    let mut scores: Vec<f64> = rows.iter().filter_map(|row| row.score).collect();
    scores.sort_by(f64::total_cmp);
    let (judged, all) = (scores.len(), rows.len());
    let mut lines = vec![format!("{judged} of {all} submissions were judged.")];
    if scores.is_empty() {
        return lines;
    }
    let median = (scores[(judged - 1) / 2] + scores[judged / 2]) / 2.0;
    lines.push(format!("\nScores (median {median:.1}):"));
    for lowest in [100, 80, 60, 40, 20, 0] {
        let band = f64::from(lowest)..f64::from(lowest + 20);
        let count = scores.iter().filter(|score| band.contains(score)).count();
        let label = match lowest {
            100 => "100".to_string(),
            _ => format!("{lowest}-{}", lowest + 19),
        };
        let bar = "#".repeat((count * MAX_BAR_LENGTH).div_ceil(judged.max(MAX_BAR_LENGTH)));
        let line = format!("  {label:>5} {count:>4} {bar}");
        lines.push(line.trim_end().to_string());
    }
    lines
}

fn most_failed_cases(exam: &Exam<'_>, rows: &[StudentResult]) -> Vec<String> {
    let mut failures = vec![0; exam.cases.len()];
    // We want to show which rules of the task are hard. A program with a score of 0 fails every
    // case, so we do not count its failures.
    for row in rows.iter().filter(|row| row.score > Some(0.0)) {
        for &at in &row.failed_case_indexes {
            failures[at] += 1;
        }
    }
    let mut hardest: Vec<_> = exam.cases.iter().zip(failures).collect();
    hardest.retain(|(_, count)| *count > 0);
    hardest.sort_by_key(|(_, count)| Reverse(*count));
    if hardest.is_empty() {
        return Vec::new();
    }
    let mut lines = vec!["\nThe most-failed rules, among scores above 0:".to_string()];
    for (case, count) in hardest.iter().take(MAX_FAILED_CASES_SHOWN) {
        lines.push(format!("  {count:>4}  {}", escape_invisible(&case.name)));
    }
    lines
}
