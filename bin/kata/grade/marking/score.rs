//! Marks one student's work.

use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::Result;

use super::best_program::{self, ChosenProgram};
use super::exam::{Exam, GENERATED_CASE_PREFIX};
use super::{blocked, feedback};
use crate::duel::Strength;
use crate::files::listing::with_slashes;
use crate::grade::class::Student;
use crate::judge::{CaseResult, Judge, Judgement, Verdict, TIMEOUTS_BEFORE_SKIPPING};
use crate::process::{Jail, Limits, Runner};
use crate::report::{self, causes, failure};

/// The score and the feedback for one student's work.
pub struct MarkedWork {
    /// The total score, from 0 to 100.
    pub score: f64,
    pub compiles: bool,
    /// The first lines of the feedback. They are about the whole solution, such as its compile
    /// errors.
    pub feedback_introduction: String,
    /// The mark and the feedback for each step (each part of the task).
    pub steps: Vec<StepMark>,
    /// The cases that the student's program failed, as indexes into `Exam::cases`. Newly generated
    /// cases and cases with only a small mistake are not included.
    pub failed_case_indexes: Vec<usize>,
    /// How often the student's computer player wins against a perfect player, in percent. `None` if
    /// we did not measure the player.
    pub win_chance: Option<f64>,
    /// Short reasons why the teacher should look at this work.
    pub notes_for_teacher: Vec<String>,
}

/// A student's result for one step (one part of the task).
pub struct StepMark {
    /// The fraction of this step's marks that the student earned, from 0 to 1.
    pub earned_fraction: f64,
    pub feedback: String,
}

/// Builds, runs and marks one student's work. An error says why the work cannot be judged.
///
/// If `shared_runner` is cancelled while the cases run, the student keeps the marks for the cases
/// that have ended.
pub fn mark_student(
    exam: &Exam<'_>,
    student: &Student,
    shared_runner: &Runner,
    jail: Option<Jail>,
) -> Result<MarkedWork> {
    let workspace = shared_runner.create_temp_folder()?;
    let runner = &Runner {
        workspace: workspace.path().into(),
        jail,
        ..shared_runner.clone()
    };
    let work = workspace.path().join("work");
    student.copy_to(&work)?;
    let ChosenProgram {
        solution,
        mut notes_for_teacher,
    } = best_program::choose_and_build(exam, &work, runner)?;
    let solution = &solution;
    let judge = Judge {
        kata: exam.kata,
        solution,
        runner,
        limits: exam.limits,
        is_exact: false,
    };
    let mut results = run_cases(judge, exam)?;
    judge.check_toolchain_if_all_crashed(&results)?;
    judge.find_slips(&mut results, 1)?;
    let strength = match Strength::measure(&judge, &results) {
        Err(_) if is_out_of_time(runner) => Some(Strength::Unknown(Box::new(out_of_time()))),
        measured => measured?,
    };

    let to_plain_text = |lines: Vec<String>| {
        let text = console::strip_ansi_codes(&report::join_lines(lines)).into_owned();
        text.replace(&format!("{}/", with_slashes(&work)), "")
    };
    let compiles = solution.launch.is_some();
    let mut steps = Vec::new();
    for step in 1..=exam.step_fractions.len() {
        let results = Vec::from_iter(results.iter().filter(|(case, _)| case.step == step));
        let credits = results
            .iter()
            .map(|(_, judged)| earned_fraction_for_case(judged, exam));
        steps.push(StepMark {
            earned_fraction: credits.fold(0.0, |sum, it| sum + it) / results.len().max(1) as f64,
            feedback: to_plain_text(feedback::step_feedback(&results, compiles)?),
        });
    }
    let shares = steps.iter().zip(&exam.step_fractions);
    let mut score: f64 = shares
        .map(|(step, share)| step.earned_fraction * share)
        .sum();
    if strength.as_ref().is_some_and(Strength::is_weak) {
        score *= exam.near_credit;
    }

    if runner.jail.is_some() {
        notes_for_teacher.extend(blocked::note_if_sandbox_blocked(solution, &results));
    }
    if compiles && score == 0.0 {
        notes_for_teacher.extend(note_if_all_cases_fail_alike(&results)?);
    }
    if let Some(Strength::Unknown(failure)) = &strength {
        notes_for_teacher.push(format!(
            "strategy not rated: {}",
            failure::one_line_summary(failure)
        ));
    }
    let is_a_failed_own_case = |at: &usize| {
        let (case, judged) = &results[*at];
        compiles
            && !judged.passed()
            && !judged.is_near
            && !case.name.starts_with(GENERATED_CASE_PREFIX)
    };
    Ok(MarkedWork {
        score: to_percent(score),
        compiles,
        feedback_introduction: to_plain_text(feedback::introduction_lines(
            exam,
            solution,
            &results,
            strength.as_ref(),
        )),
        steps,
        failed_case_indexes: (0..results.len()).filter(is_a_failed_own_case).collect(),
        win_chance: strength.and_then(|it| it.win_chance()).map(to_percent),
        notes_for_teacher,
    })
}

/// Returns a note for the teacher if every case fails in the same way. The student may then have
/// lost all the marks because of one small mistake.
fn note_if_all_cases_fail_alike(results: &[CaseResult<'_>]) -> Result<Option<String>> {
    Ok(match &causes::group_failures(results)?[..] {
        [cause] => Some(format!(
            "0 from one cause: {}",
            failure::one_line_summary(&cause[0].1)
        )),
        _ => None,
    })
}

/// Converts a fraction to a percentage with two decimals: 0.12345 becomes 12.35.
pub fn to_percent(part: f64) -> f64 {
    (part * 10_000.0).round() / 100.0
}

fn earned_fraction_for_case(judged: &Judgement, exam: &Exam<'_>) -> f64 {
    match (judged.passed(), judged.is_near) {
        (true, _) => 1.0,
        (_, true) => exam.near_credit,
        _ => 0.0,
    }
}

/// Runs all the cases that are used for marking. The cases are grouped by step (part of the task).
///
/// A program with an endless loop should not waste the teacher's time. So after several time-outs
/// in one step, we skip the other cases of that step. The student should still get marks for the
/// steps that work. So we run the later steps too, but with a shorter time limit.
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
            let judged = if is_out_of_time(judge.runner) {
                out_of_time()
            } else {
                match judge.judge_case(case) {
                    Err(_) if is_out_of_time(judge.runner) => out_of_time(),
                    judged => judged?,
                }
            };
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

pub fn is_out_of_time(runner: &Runner) -> bool {
    runner.is_cancelled.load(Ordering::Relaxed)
}

fn out_of_time() -> Judgement {
    Judgement::new(Verdict::Skipped, feedback::OUT_OF_TIME)
}
