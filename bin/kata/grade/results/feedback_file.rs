//! Makes the text of a student's feedback file. The text has the score, and the feedback on each
//! step (each part of the task).

use anyhow::Result;

use crate::grade::class::Student;
use crate::grade::marking::exam::Exam;
use crate::grade::marking::score::{to_percent, MarkedWork};
use crate::report::escape_invisible;

pub fn feedback_text(exam: &Exam<'_>, student: &Student, marked: &Result<MarkedWork>) -> String {
    let title = escape_invisible(format!("{}, {}", student.name, exam.kata.name));
    let marked = match marked {
        Ok(marked) => marked,
        Err(error) => {
            let reason = escape_invisible(format!("{error:#}"));
            return format!("{title}: no score.\nIt could not be judged: {reason}\n");
        }
    };
    let mut text = format!(
        "{title}: {} of 100.\n{}",
        marked.score, marked.feedback_introduction
    );
    for (at, step) in marked.steps.iter().enumerate() {
        let (name, credit) = (exam.step_name(at), to_percent(step.earned_fraction));
        text += &match exam.is_step_marked(at) {
            true => format!("\nStep {name}: {credit}%. {}", step.feedback),
            false => format!("\nStep {name}: {}", step.feedback),
        };
    }
    text
}
