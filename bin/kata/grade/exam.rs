//! What every student is given: the kata's own cases, and as many fresh ones.

use std::collections::HashSet;

use anyhow::{ensure, Result};

use crate::generators::Choices;
use crate::katas::{Case, Kata};
use crate::process::Limits;

/// Fresh cases' names start with this.
pub const FRESH: &str = "fresh-";

pub struct Exam<'a> {
    pub kata: &'a Kata,
    /// In the order of their steps.
    pub cases: Vec<Case>,
    /// Each step's part of the score. They add up to 1.
    pub shares: Vec<f64>,
    /// What a near case earns, from 0 to 1.
    pub near_credit: f64,
    pub limits: Limits,
}

impl<'a> Exam<'a> {
    /// With no `weights`, the steps weigh the same.
    pub fn new(
        kata: &'a Kata,
        seed: i64,
        weights: &[f64],
        near_credit: f64,
        limits: Limits,
    ) -> Result<Exam<'a>> {
        let steps = kata.required_steps();
        ensure!(
            steps > 0,
            "{} has only extra- cases, which are not marked",
            kata.name
        );
        let weights = if weights.is_empty() {
            vec![1.0; steps]
        } else {
            weights.to_vec()
        };
        ensure!(
            weights.len() == steps,
            "{} has {steps} steps, so give {steps} weights",
            kata.name
        );
        let total: f64 = weights.iter().sum();
        let are_sound = total.is_normal() && weights.iter().all(|weight| *weight >= 0.0);
        ensure!(
            are_sound,
            "a weight must be 0 or more, and one must be above 0"
        );

        let mut cases = Vec::new();
        for step in 1..=steps {
            let own = kata
                .cases
                .iter()
                .filter(|case| case.step == step && !case.is_extra());
            let own: Vec<Case> = own.cloned().collect();
            let fresh = fresh_cases(kata, step, seed, &own)?;
            cases.extend(own.into_iter().chain(fresh));
        }
        let shares = weights.iter().map(|weight| weight / total).collect();
        Ok(Exam {
            kata,
            cases,
            shares,
            near_credit,
            limits,
        })
    }

    /// Such as `2 Login`, for the step at an index.
    pub fn step_name(&self, at: usize) -> String {
        format!("{} {}", at + 1, self.kata.declared.steps[at].title)
    }
}

/// As many as the step has of its own, and none the same as another.
fn fresh_cases(kata: &Kata, step: usize, seed: i64, own: &[Case]) -> Result<Vec<Case>> {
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
        let game_seed = choices.below(1_000_000_000).into();
        let case = kata.generate_for(step, &mut choices, game_seed)?;
        if answers.insert(case.answer.text()?) {
            fresh.push(Case {
                name: format!("{FRESH}{step}-{}", fresh.len() + 1),
                ..case
            });
        }
        if fresh.len() == own.len() {
            break;
        }
    }
    Ok(fresh)
}
