//! What a teacher gets: a feedback file for each student, a spreadsheet, and a summary.

use std::collections::HashSet;

use anyhow::Result;

use super::class::Student;
use super::exam::Exam;
use super::marking::{percent, Marked};
use crate::report::{self, visible};

const RULES_SHOWN: usize = 5;
const LONGEST_BAR: usize = 40;

/// What is kept of a student once their feedback is written.
pub struct Row {
    student: String,
    /// `None` if the work cannot be judged.
    score: Option<f64>,
    status: String,
    steps: Vec<f64>,
    failed: Vec<usize>,
}

impl Row {
    pub fn new(student: &Student, marked: Result<Marked>) -> Row {
        let late = if student.is_late { "late; " } else { "" };
        let row = |status: &str| Row {
            student: student.name.clone(),
            score: None,
            status: visible(format!("{late}{status}")),
            steps: Vec::new(),
            failed: Vec::new(),
        };
        match marked {
            Err(error) => row(&format!("not judged: {error:#}")),
            Ok(marked) => Row {
                score: Some(marked.score),
                steps: marked
                    .steps
                    .iter()
                    .map(|step| percent(step.credit))
                    .collect(),
                failed: marked.failed,
                ..row(if marked.compiles {
                    "judged"
                } else {
                    "does not compile"
                })
            },
        }
    }
}

pub fn feedback(exam: &Exam<'_>, student: &Student, marked: &Result<Marked>) -> String {
    let title = visible(format!("{}, {}", student.name, exam.kata.name));
    let marked = match marked {
        Ok(marked) => marked,
        Err(error) => {
            return format!(
                "{title}: no score.\nIt could not be judged: {}\n",
                visible(format!("{error:#}"))
            )
        }
    };
    let mut text = format!("{title}: {} of 100.\n{}", marked.score, marked.opening);
    for (at, step) in marked.steps.iter().enumerate() {
        text += &format!(
            "\nStep {}: {}%. {}",
            exam.step_name(at),
            percent(step.credit),
            step.feedback
        );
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
    let heading = ["student", "score", "status"].map(String::from);
    csv.write_record(
        heading
            .into_iter()
            .chain(steps().map(|at| exam.step_name(at))),
    )?;
    for row in rows {
        let number = |number: Option<&f64>| number.map_or(String::new(), f64::to_string);
        let cells = [
            as_text(&row.student),
            number(row.score.as_ref()),
            row.status.clone(),
        ];
        csv.write_record(
            cells
                .into_iter()
                .chain(steps().map(|at| number(row.steps.get(at)))),
        )?;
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
    let mut scores: Vec<f64> = rows.iter().filter_map(|row| row.score).collect();
    scores.sort_by(f64::total_cmp);
    let mut lines = vec![format!(
        "{} of {} submissions were judged.",
        scores.len(),
        rows.len()
    )];
    if !scores.is_empty() {
        let median = (scores[(scores.len() - 1) / 2] + scores[scores.len() / 2]) / 2.0;
        lines.push(format!("\nScores (median {median:.1}):"));
        for band in (0..=5).rev() {
            let count = scores
                .iter()
                .filter(|score| (**score / 20.0) as usize == band)
                .count();
            let label = if band == 5 {
                "100".to_string()
            } else {
                format!("{}-{}", 20 * band, 20 * band + 19)
            };
            let bar = "#".repeat((count * LONGEST_BAR).div_ceil(scores.len().max(LONGEST_BAR)));
            lines.push(
                format!("  {label:>5} {count:>4} {bar}")
                    .trim_end()
                    .to_string(),
            );
        }
    }

    let mut failures: Vec<(usize, &str)> = exam
        .cases
        .iter()
        .map(|case| (0, case.name.as_str()))
        .collect();
    // Work that fails everything says nothing of which rules are hard.
    for row in rows.iter().filter(|row| row.score > Some(0.0)) {
        row.failed.iter().for_each(|at| failures[*at].0 += 1);
    }
    failures.retain(|(count, _)| *count > 0);
    failures.sort_by_key(|(count, _)| std::cmp::Reverse(*count));
    lines.extend(
        (!failures.is_empty())
            .then(|| "\nThe most-failed rules, among scores above 0:".to_string()),
    );
    lines.extend(
        failures
            .iter()
            .take(RULES_SHOWN)
            .map(|(count, name)| format!("  {count:>4}  {}", visible(name))),
    );

    let unjudged: Vec<&Row> = rows.iter().filter(|row| row.score.is_none()).collect();
    lines.extend((!unjudged.is_empty()).then(|| "\nWithout a score:".to_string()));
    lines.extend(
        unjudged
            .iter()
            .take(10)
            .map(|row| format!("  {}: {}", visible(&row.student), row.status)),
    );
    lines.extend((unjudged.len() > 10).then(|| format!("  and {} more", unjudged.len() - 10)));
    report::text(lines)
}
