//! Marks one student's work.

use std::time::Duration;

use anyhow::Result;

use super::blocked;
use super::class::Student;
use super::exam::{Exam, FRESH};
use super::program::{self, Chosen};
use crate::files::listing::slashed;
use crate::judge::{Judge, Judged, Outcome, TIMEOUTS_ENOUGH};
use crate::process::{Jail, Limits, Runner};
use crate::report::{self, causes, evidence};

/// The most lines of feedback on one failure, or from the compiler.
const ROOM: usize = 40;

pub struct Marked {
    /// From 0 to 100.
    pub score: f64,
    pub compiles: bool,
    /// The feedback that is not about one step.
    pub opening: String,
    pub steps: Vec<StepMark>,
    /// The places in the exam of the kata's own cases that it failed.
    pub failed: Vec<usize>,
    /// In percent, for a strategy that was rated.
    pub win_chance: Option<f64>,
    /// Short reasons why a person should look at this work.
    pub checks: Vec<String>,
}

pub struct StepMark {
    /// From 0 to 1.
    pub credit: f64,
    pub feedback: String,
}

/// An error is why the work cannot be judged. It gets a folder of its own under `shared`'s.
pub fn mark(
    exam: &Exam<'_>,
    student: &Student,
    shared: &Runner,
    jail: Option<Jail>,
) -> Result<Marked> {
    let workspace = shared.folder()?;
    let runner = &Runner {
        jail,
        ..Runner::new(workspace.path())
    };
    let work = workspace.path().join("work");
    std::fs::create_dir(&work)?;
    student.copy_to(&work)?;
    let Chosen {
        solution,
        mut checks,
    } = program::choose(exam, &work, runner)?;
    let solution = &solution;
    let judge = Judge {
        kata: exam.kata,
        solution,
        runner,
        limits: exam.limits,
        exact: false,
    };
    let outcomes = run_cases(judge, exam)?;
    judge.check_blame(&outcomes)?;
    if runner.jail.is_some() {
        checks.extend(blocked::check(solution, &outcomes));
    }

    let plain = |lines: Vec<String>| {
        let text = console::strip_ansi_codes(&report::text(lines)).into_owned();
        text.replace(&format!("{}/", slashed(&work)), "")
    };
    let compiles = solution.launch.is_some();
    let mut steps = Vec::new();
    for outcomes in outcomes.chunk_by(|a, b| a.0.step == b.0.step) {
        let credits = outcomes.iter().map(|(_, judged)| credit(judged, exam));
        let credit = credits.sum::<f64>() / outcomes.len() as f64;
        steps.push(StepMark {
            credit,
            feedback: plain(step_feedback(outcomes, compiles)?),
        });
    }
    let mut opening = vec![report::judged_line(solution)];
    if !compiles {
        opening.extend(report::compile_error(solution, ROOM));
    } else if !solution.messages.is_empty() && outcomes.iter().any(|(_, judged)| !judged.passed()) {
        opening.push("The compiler warns:".to_string());
        opening.extend(evidence::messages(&solution.messages, ROOM / 2));
    }

    let is_a_failed_rule = |at: &usize| {
        compiles && !outcomes[*at].1.passed() && !exam.cases[*at].name.starts_with(FRESH)
    };
    let score: f64 = steps
        .iter()
        .zip(&exam.shares)
        .map(|(step, share)| step.credit * share)
        .sum();
    Ok(Marked {
        score: percent(score),
        compiles,
        opening: plain(opening),
        steps,
        failed: (0..outcomes.len()).filter(is_a_failed_rule).collect(),
        win_chance: None,
        checks,
    })
}

/// To two decimals.
pub fn percent(part: f64) -> f64 {
    (part * 10_000.0).round() / 100.0
}

fn credit(judged: &Judged, exam: &Exam<'_>) -> f64 {
    match (judged.passed(), judged.near) {
        (true, _) => 1.0,
        (_, true) => exam.near_credit,
        _ => 0.0,
    }
}

/// An endless loop must cost little time, and yet only the steps that it is in. So after repeated
/// time-outs a step is given up, and later steps get a shorter limit.
fn run_cases<'a>(mut judge: Judge<'_>, exam: &'a Exam<'_>) -> Result<Vec<Outcome<'a>>> {
    let mut outcomes = Vec::new();
    let (mut timeouts, mut slowest) = (0, Duration::ZERO);
    for step in exam.cases.chunk_by(|a, b| a.step == b.step) {
        let timeouts_before = timeouts;
        for case in step {
            if timeouts - timeouts_before >= TIMEOUTS_ENOUGH {
                outcomes.push((case, Judged::skipped()));
                continue;
            }
            if timeouts >= TIMEOUTS_ENOUGH {
                let Limits { time, .. } = exam.limits;
                judge.limits.time = (5 * slowest).clamp(time / 10, time);
            }
            let judged = judge.one(case)?;
            if judged.never_ended() {
                timeouts += 1;
            } else {
                slowest = slowest.max(judged.time);
            }
            outcomes.push((case, judged));
        }
    }
    Ok(outcomes)
}

fn step_feedback(outcomes: &[Outcome<'_>], compiles: bool) -> Result<Vec<String>> {
    let count =
        |counts: fn(&Judged) -> bool| outcomes.iter().filter(|(_, judged)| counts(judged)).count();
    let mut summary = format!(
        "{} of {} cases passed.",
        count(Judged::passed),
        outcomes.len()
    );
    let others = [
        (count(|it| it.near), "were near"),
        (
            count(Judged::was_skipped),
            "were skipped after repeated time-outs",
        ),
    ];
    for (count, what) in others.into_iter().filter(|(count, _)| *count > 0) {
        summary += &format!(" {count} {what}.");
    }
    let mut lines = vec![summary];

    // The student can run a public case again, and a fresh one is better kept secret.
    let mut causes = causes::group(
        outcomes
            .iter()
            .filter(|(case, _)| !case.name.starts_with(FRESH) && !case.is_secret()),
    )?;
    if causes.is_empty() {
        causes = causes::group(outcomes)?;
    }
    if let Some((case, judged)) = causes.first().map(|cause| cause[0]).filter(|_| compiles) {
        lines.push(format!(
            "Start with {}",
            evidence::headline(&case.name, judged)
        ));
        if case.is_secret() {
            lines.push("  This case is secret, so its input and its answer are not shown.".into());
            return Ok(lines);
        }
        lines.extend(evidence::of(judged, ROOM / 2));
        lines.extend(evidence::given(case, ROOM / 2)?);
    }
    Ok(lines)
}
