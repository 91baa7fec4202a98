//! Chooses the cases that are used to mark every student. They are the kata's stored cases and, if
//! the kata can generate cases, up to the same number of new cases.

use std::collections::HashSet;

use anyhow::{ensure, Result};

use crate::files::listing::short_list;
use crate::generators::Choices;
use crate::katas::{Case, Kata};
use crate::process::Limits;

/// The name of every newly generated case starts with this.
pub const GENERATED_CASE_PREFIX: &str = "fresh-";

/// The cases that are used to mark every student, and the rules for calculating the score.
pub struct Exam<'a> {
    pub kata: &'a Kata,
    /// The cases, sorted by the step of the kata that they test.
    pub cases: Vec<Case>,
    /// The fraction of the score that each step is worth. The fractions add up to 1. A step that
    /// has only extra (optional) cases is worth 0.
    pub shares: Vec<f64>,
    /// The fraction of the marks that a *near* case earns, from 0 to 1. A case is near if the
    /// program's output has only a small format mistake, such as `Game Over` instead of `GameEnd`.
    pub near_credit: f64,
    pub limits: Limits,
}

impl<'a> Exam<'a> {
    /// `weights` has a number for each step, which says how much that step is worth compared with
    /// the other steps. If `weights` is empty, all steps are worth the same.
    pub fn new(
        kata: &'a Kata,
        seed: i64,
        weights: &[f64],
        near_credit: f64,
        limits: Limits,
    ) -> Result<Exam<'a>> {
        let steps = kata.required_step_count();
        ensure!(
            steps > 0,
            "{} has only extra- cases, which are not marked",
            kata.name
        );
        let shares = step_shares(kata, weights)?;

        let mut cases = Vec::new();
        for step in 1..=steps {
            let own = kata
                .cases
                .iter()
                .filter(|case| case.step == step && !case.is_extra());
            let own: Vec<Case> = own.cloned().collect();
            let fresh = generate_new_cases(kata, step, seed, &own)?;
            cases.extend(own.into_iter().chain(fresh));
        }
        Ok(Exam {
            kata,
            cases,
            shares,
            near_credit,
            limits,
        })
    }

    /// Whether the step with the index `at` has any case that affects the score. The first index is
    /// 0.
    pub fn is_marked(&self, at: usize) -> bool {
        has_marked_cases(self.kata, at + 1)
    }

    /// Warnings for the teacher about the cases and steps that are not marked.
    pub fn notes(&self) -> Vec<String> {
        let extras = self.kata.cases.iter().filter(|case| case.is_extra());
        let extras = Vec::from_iter(extras.map(|case| case.name.clone()));
        let mut notes = Vec::new();
        if !extras.is_empty() && !self.kata.has_generator() {
            notes.push(format!(
                "a case whose name starts with extra- is not marked: {}. To mark it, rename it",
                short_list(&extras, 10)
            ));
        }
        for at in (0..self.shares.len()).filter(|at| !self.is_marked(*at)) {
            let step = self.step_name(at);
            notes.push(format!(
                "step {step} has no case to mark, so it gets no weight"
            ));
        }
        notes
    }

    /// The number and title of the step with the index `at`, such as `2 Login` for the index 1.
    pub fn step_name(&self, at: usize) -> String {
        format!("{} {}", at + 1, self.kata.settings.steps[at].title)
    }
}

fn has_marked_cases(kata: &Kata, step: usize) -> bool {
    let mut cases = kata.cases.iter();
    cases.any(|case| case.step == step && !case.is_extra())
}

/// Returns the fraction of the score that each step is worth. For example, the `weights` 1 and 3
/// give 0.25 and 0.75.
fn step_shares(kata: &Kata, weights: &[f64]) -> Result<Vec<f64>> {
    let steps = kata.required_step_count();
    ensure!(
        weights.is_empty() || weights.len() == steps,
        "{} has {steps} steps, so give {steps} weights",
        kata.name
    );
    let weight_of = |step: usize| match weights.get(step - 1) {
        _ if !has_marked_cases(kata, step) => 0.0,
        Some(weight) => *weight,
        None => 1.0,
    };
    let total: f64 = (1..=steps).map(weight_of).sum();
    ensure!(
        total.is_normal() && weights.iter().all(|weight| *weight >= 0.0),
        "each weight must be 0 or more, and at least one marked step needs a weight above 0"
    );
    Ok((1..=steps).map(|step| weight_of(step) / total).collect())
}

/// Generates new cases for a step. `own` has the step's stored cases, and we generate at most that
/// many. Each new case has an answer that no other case of the step has.
fn generate_new_cases(kata: &Kata, step: usize, seed: i64, own: &[Case]) -> Result<Vec<Case>> {
    let mut answers: HashSet<String> = own
        .iter()
        .map(|case| case.answer.text())
        .collect::<Result<_>>()?;
    let mut fresh = Vec::new();
    let tries = if kata.has_generator() {
        50 * own.len()
    } else {
        0
    };
    for run in 0..tries {
        let mut choices = Choices::random(seed, step << 16 | run);
        let game_seed = choices.number_below(1_000_000_000).into();
        let case = kata.generate_focused_case(step, &mut choices, game_seed)?;
        if answers.insert(case.answer.text()?) {
            fresh.push(Case {
                name: format!("{GENERATED_CASE_PREFIX}{step}-{}", fresh.len() + 1),
                ..case
            });
        }
        if fresh.len() == own.len() {
            break;
        }
    }
    Ok(fresh)
}
