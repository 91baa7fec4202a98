//! Marks one student's work.

use std::time::Duration;

use anyhow::Result;

use super::class::Student;
use super::exam::{Exam, GENERATED_CASE_PREFIX};
use super::program::{self, ChosenProgram};
use super::{blocked, feedback};
use crate::duel::Strength;
use crate::files::listing::with_slashes;
use crate::judge::{CaseResult, Judge, Judgement, TIMEOUTS_BEFORE_SKIPPING};
use crate::process::{Jail, Limits, Runner};
use crate::report::{self, causes, evidence};

pub struct MarkedWork {
    /// The total score, from 0 to 100.
    pub score: f64,
    pub compiles: bool,
    /// The first part of the feedback, which is about the whole solution and not about one step.
    pub introduction: String,
    pub steps: Vec<StepMark>,
    /// The kata's stored cases that failed, as indexes into `Exam::cases`. Cases with only a small
    /// format mistake are not included.
    pub failed: Vec<usize>,
    /// How often the student's game strategy wins, in percent. `None` if we did not measure that.
    pub win_chance: Option<f64>,
    /// Short reasons why the teacher should look at this work.
    pub checks: Vec<String>,
}

pub struct StepMark {
    /// The fraction of this step's marks that the student earned, from 0 to 1.
    pub credit: f64,
    pub feedback: String,
}

/// Builds, runs and marks one student's work. An error says why the work cannot be judged. The work
/// gets its own folder, inside the temporary folder of the runner `shared`.
pub fn mark(
    exam: &Exam<'_>,
    student: &Student,
    shared: &Runner,
    jail: Option<Jail>,
) -> Result<MarkedWork> {
    let workspace = shared.folder()?;
    let runner = &Runner {
        jail,
        ..Runner::new(workspace.path())
    };
    let work = workspace.path().join("work");
    std::fs::create_dir(&work)?;
    student.copy_to(&work)?;
    let ChosenProgram {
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
    judge.check_toolchain_if_all_crashed(&results)?;
    judge.find_slips(&mut results, 1)?;
    let strength = Strength::measure(&judge, &results)?;

    let to_plain_text = |lines: Vec<String>| {
        let text = console::strip_ansi_codes(&report::join_lines(lines)).into_owned();
        text.replace(&format!("{}/", with_slashes(&work)), "")
    };
    let compiles = solution.launch.is_some();
    let mut steps = Vec::new();
    for step in 1..=exam.shares.len() {
        let results = Vec::from_iter(results.iter().filter(|(case, _)| case.step == step));
        let credits = results
            .iter()
            .map(|(_, judged)| credit_for_case(judged, exam));
        steps.push(StepMark {
            credit: credits.fold(0.0, |sum, it| sum + it) / results.len().max(1) as f64,
            feedback: to_plain_text(feedback::step_feedback(&results, compiles)?),
        });
    }
    let shares = steps.iter().zip(&exam.shares);
    let mut score: f64 = shares.map(|(step, share)| step.credit * share).sum();
    if strength.as_ref().is_some_and(Strength::is_weak) {
        score *= exam.near_credit;
    }

    if runner.jail.is_some() {
        checks.extend(blocked::sandbox_note(solution, &results));
    }
    if compiles && score == 0.0 {
        checks.extend(single_cause_note(&results)?);
    }
    if let Some(Strength::Unknown(failure)) = &strength {
        checks.push(format!(
            "strategy not rated: {}",
            evidence::one_line_summary(failure)
        ));
    }
    let is_a_failed_own_case = |at: &usize| {
        let (case, judged) = &results[*at];
        compiles
            && !judged.passed()
            && !judged.near
            && !case.name.starts_with(GENERATED_CASE_PREFIX)
    };
    Ok(MarkedWork {
        score: percent(score),
        compiles,
        introduction: to_plain_text(feedback::introduction(
            exam,
            solution,
            &results,
            strength.as_ref(),
        )),
        steps,
        failed: (0..results.len()).filter(is_a_failed_own_case).collect(),
        win_chance: strength.and_then(|it| it.win_chance()).map(percent),
        checks,
    })
}

/// Returns a note for the teacher if every case fails in the same way. One small mistake may then
/// have cost the student all of the marks.
fn single_cause_note(results: &[CaseResult<'_>]) -> Result<Option<String>> {
    Ok(match &causes::group_failures(results)?[..] {
        [cause] => Some(format!(
            "0 from one cause: {}",
            evidence::one_line_summary(&cause[0].1)
        )),
        _ => None,
    })
}

/// Converts a fraction to a percentage with two decimals: 0.12345 becomes 12.35.
pub fn percent(part: f64) -> f64 {
    (part * 10_000.0).round() / 100.0
}

fn credit_for_case(judged: &Judgement, exam: &Exam<'_>) -> f64 {
    match (judged.passed(), judged.near) {
        (true, _) => 1.0,
        (_, true) => exam.near_credit,
        _ => 0.0,
    }
}

/// Runs all the cases that are used for marking. An endless loop should not waste the teacher's
/// time, but the student should lose marks only in the steps where the loop happens. So after
/// several time-outs we skip the rest of that step. The later steps still run, with a shorter time
/// limit.
fn run_cases<'a>(mut judge: Judge<'_>, exam: &'a Exam<'_>) -> Result<Vec<CaseResult<'a>>> {
    let mut results = Vec::new();
    let (mut timeouts, mut slowest) = (0, Duration::ZERO);
    for step in exam.cases.chunk_by(|a, b| a.step == b.step) {
        let timeouts_before = timeouts;
        for case in step {
            if timeouts - timeouts_before >= TIMEOUTS_BEFORE_SKIPPING {
                results.push((case, Judgement::skipped()));
                continue;
            }
            if timeouts >= TIMEOUTS_BEFORE_SKIPPING {
                let Limits { time, .. } = exam.limits;
                judge.limits.time = (5 * slowest).clamp(time / 10, time);
            }
            let judged = judge.judge_case(case)?;
            if judged.hit_time_or_output_limit() {
                timeouts += 1;
            } else {
                slowest = slowest.max(judged.time);
            }
            results.push((case, judged));
        }
    }
    Ok(results)
}
