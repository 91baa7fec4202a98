//! What a teacher gets: a feedback file for each student, a spreadsheet, and a summary.

use std::cmp::Reverse;
use std::collections::HashSet;

use anyhow::Result;

use super::class::Student;
use super::exam::Exam;
use super::marking::{percent, Marked};
use crate::report::{self, visible};

const RULES_SHOWN: usize = 5;
const UNJUDGED_SHOWN: usize = 10;
const LONGEST_BAR: usize = 40;

/// What is kept of a student once their feedback is written.
#[derive(Default)]
pub struct Row {
    student: String,
    id: String,
    /// `None` if the work cannot be judged.
    score: Option<f64>,
    status: String,
    steps: Vec<f64>,
    failed: Vec<usize>,
    win_chance: Option<f64>,
    checks: Vec<String>,
}

impl Row {
    pub fn new(student: &Student, marked: Result<Marked>) -> Row {
        let late = if student.is_late { "late; " } else { "" };
        let status = match &marked {
            Ok(marked) if marked.compiles => "judged".to_string(),
            Ok(_) => "does not compile".to_string(),
            Err(error) => format!("not judged: {error:#}"),
        };
        let mut row = Row {
            student: student.name.clone(),
            id: student.id.clone(),
            status: visible(format!("{late}{status}")),
            ..Row::default()
        };
        if let Ok(marked) = marked {
            row.score = Some(marked.score);
            row.steps = marked.steps.iter().map(|it| percent(it.credit)).collect();
            row.failed = marked.failed;
            row.win_chance = marked.win_chance;
            row.checks = marked.checks;
        }
        row.checks.extend(student.replaced_upload());
        row
    }
}

pub fn feedback(exam: &Exam<'_>, student: &Student, marked: &Result<Marked>) -> String {
    let title = visible(format!("{}, {}", student.name, exam.kata.name));
    let marked = match marked {
        Ok(marked) => marked,
        Err(error) => {
            let reason = visible(format!("{error:#}"));
            return format!("{title}: no score.\nIt could not be judged: {reason}\n");
        }
    };
    let mut text = format!("{title}: {} of 100.\n{}", marked.score, marked.opening);
    for (at, step) in marked.steps.iter().enumerate() {
        let (name, credit) = (exam.step_name(at), percent(step.credit));
        text += &format!("\nStep {name}: {credit}%. {}", step.feedback);
    }
    text
}

/// A file's name for each student, which is safe on any system and differs in more than case.
pub fn file_names(students: &[Student]) -> Vec<String> {
    let mut taken = HashSet::new();
    let name_for = |student: &Student| {
        let safe = student
            .name
            .replace(|c: char| c.is_control() || "/\\:*?\"<>|".contains(c), "_");
        let mut name: String = safe.chars().take(60).collect();
        while !taken.insert(name.to_lowercase()) {
            name += "_";
        }
        name + ".txt"
    };
    students.iter().map(name_for).collect()
}

pub fn spreadsheet(exam: &Exam<'_>, rows: &[Row]) -> Result<Vec<u8>> {
    // Without a byte order mark, Excel reads UTF-8 as some older encoding.
    let mut csv = csv::Writer::from_writer("\u{FEFF}".as_bytes().to_vec());
    let steps = || 0..exam.shares.len();
    let mut heading = ["student", "score", "status"].map(String::from).to_vec();
    heading.extend(steps().map(|at| exam.step_name(at)));
    heading.extend(["win_chance", "check", "id"].map(String::from));
    csv.write_record(heading)?;
    for row in rows {
        let number = |number: Option<&f64>| number.map_or(String::new(), f64::to_string);
        let score = number(row.score.as_ref());
        let mut cells = vec![as_text(&row.student), score, row.status.clone()];
        cells.extend(steps().map(|at| number(row.steps.get(at))));
        cells.push(number(row.win_chance.as_ref()));
        cells.push(as_text(&visible(row.checks.join("; "))));
        cells.push(as_text(&row.id));
        csv.write_record(cells)?;
    }
    Ok(csv.into_inner()?)
}

/// A spreadsheet takes `=1+1` for a formula, unless a `'` comes first.
fn as_text(name: &str) -> String {
    let is_a_formula = name.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{name}", if is_a_formula { "'" } else { "" })
}

/// The spread of scores, the most-failed rules, and who must be looked at by hand.
pub fn summary(exam: &Exam<'_>, rows: &[Row]) -> String {
    report::text([spread(rows), hardest_rules(exam, rows), unjudged(rows)].concat())
}

fn spread(rows: &[Row]) -> Vec<String> {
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
        let bar = "#".repeat((count * LONGEST_BAR).div_ceil(judged.max(LONGEST_BAR)));
        let line = format!("  {label:>5} {count:>4} {bar}");
        lines.push(line.trim_end().to_string());
    }
    lines
}

fn hardest_rules(exam: &Exam<'_>, rows: &[Row]) -> Vec<String> {
    let mut failures = vec![0; exam.cases.len()];
    // Work that fails everything says nothing of which rules are hard.
    for row in rows.iter().filter(|row| row.score > Some(0.0)) {
        for &at in &row.failed {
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
    for (case, count) in hardest.iter().take(RULES_SHOWN) {
        lines.push(format!("  {count:>4}  {}", visible(&case.name)));
    }
    lines
}

fn unjudged(rows: &[Row]) -> Vec<String> {
    let rows: Vec<&Row> = rows.iter().filter(|row| row.score.is_none()).collect();
    if rows.is_empty() {
        return Vec::new();
    }
    let mut lines = vec!["\nWithout a score:".to_string()];
    for row in rows.iter().take(UNJUDGED_SHOWN) {
        lines.push(format!("  {}: {}", visible(&row.student), row.status));
    }
    if rows.len() > UNJUDGED_SHOWN {
        lines.push(format!("  and {} more", rows.len() - UNJUDGED_SHOWN));
    }
    lines
}
