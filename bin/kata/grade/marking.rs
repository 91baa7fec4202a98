//! Marks one student's work.

use std::time::Duration;

use anyhow::Result;

use super::class::Student;
use super::exam::{Exam, FRESH};
use super::program::{self, Chosen};
use super::{blocked, feedback};
use crate::duel::Strength;
use crate::files::listing::slashed;
use crate::judge::{CaseResult, Judge, Judged, TIMEOUTS_ENOUGH};
use crate::process::{Jail, Limits, Runner};
use crate::report::{self, causes, evidence};

pub struct Marked {
    /// From 0 to 100.
    pub score: f64,
    pub compiles: bool,
    /// The feedback that is not about one step.
    pub opening: String,
    pub steps: Vec<StepMark>,
    /// The kata's own cases in which it broke a rule, as indexes into the exam's cases.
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

/// An error tells why the work cannot be judged. The work gets a folder of its own, inside the
/// workspace of `shared`.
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
    let mut results = run_cases(judge, exam)?;
    judge.check_blame(&results)?;
    judge.find_slips(&mut results, 1)?;
    let strength = Strength::of(&judge, &results)?;

    let plain = |lines: Vec<String>| {
        let text = console::strip_ansi_codes(&report::text(lines)).into_owned();
        text.replace(&format!("{}/", slashed(&work)), "")
    };
    let compiles = solution.launch.is_some();
    let mut steps = Vec::new();
    for step in 1..=exam.shares.len() {
        let results = Vec::from_iter(results.iter().filter(|(case, _)| case.step == step));
        let credits = results.iter().map(|(_, judged)| credit(judged, exam));
        steps.push(StepMark {
            credit: credits.fold(0.0, |sum, it| sum + it) / results.len().max(1) as f64,
            feedback: plain(feedback::step(&results, compiles)?),
        });
    }
    let shares = steps.iter().zip(&exam.shares);
    let mut score: f64 = shares.map(|(step, share)| step.credit * share).sum();
    if strength.as_ref().is_some_and(Strength::is_weak) {
        score *= exam.near_credit;
    }

    if runner.jail.is_some() {
        checks.extend(blocked::check(solution, &results));
    }
    if compiles && score == 0.0 {
        checks.extend(single_cause(&results)?);
    }
    if let Some(Strength::Unknown(failure)) = &strength {
        checks.push(format!("strategy not rated: {}", evidence::gist(failure)));
    }
    let is_a_failed_rule = |at: &usize| {
        let (case, judged) = &results[*at];
        compiles && !judged.passed() && !judged.near && !case.name.starts_with(FRESH)
    };
    Ok(Marked {
        score: percent(score),
        compiles,
        opening: plain(feedback::opening(
            exam,
            solution,
            &results,
            strength.as_ref(),
        )),
        steps,
        failed: (0..results.len()).filter(is_a_failed_rule).collect(),
        win_chance: strength.and_then(|it| it.win_chance()).map(percent),
        checks,
    })
}

/// If every case fails in the same way, one small mistake may have cost all of the marks.
fn single_cause(results: &[CaseResult<'_>]) -> Result<Option<String>> {
    Ok(match &causes::group(results)?[..] {
        [cause] => Some(format!("0 from one cause: {}", evidence::gist(&cause[0].1))),
        _ => None,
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

/// An endless loop must waste little of the teacher's time, but it must cost marks only in the steps
/// that it is in. So after repeated time-outs the rest of that step is skipped, and the later steps
/// still run, with a shorter time limit.
fn run_cases<'a>(mut judge: Judge<'_>, exam: &'a Exam<'_>) -> Result<Vec<CaseResult<'a>>> {
    let mut results = Vec::new();
    let (mut timeouts, mut slowest) = (0, Duration::ZERO);
    for step in exam.cases.chunk_by(|a, b| a.step == b.step) {
        let timeouts_before = timeouts;
        for case in step {
            if timeouts - timeouts_before >= TIMEOUTS_ENOUGH {
                results.push((case, Judged::skipped()));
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
            results.push((case, judged));
        }
    }
    Ok(results)
}
