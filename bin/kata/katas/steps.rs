//! What a kata's `kata.toml` declares.

use anyhow::{ensure, Result};
use serde::Deserialize;

use super::case::{is_a_secret_name, Case};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Declaration {
    /// One line for `kata list`.
    pub summary: String,
    /// Whether a solution gets `--seed N`.
    pub seeded: bool,
    /// The assignment allows prompts before this text.
    pub output_starts: Option<String>,
    /// Whether prompts are also allowed between the lines that show a priest's party.
    pub prompts_between_lines: bool,
    /// Whether the student may choose when valley's computer rolls and when it holds.
    pub own_strategy: bool,
    /// What to tell a learner who has passed every step.
    pub afterwards: Option<String>,
    #[serde(rename = "step")]
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
    pub title: String,
    /// What is new in it, in words that the kata's generator knows.
    pub adds: Vec<String>,
    /// Headings of the statement.
    pub sections: Vec<String>,
    /// Shown beside the step until it passes.
    pub hint: String,
    /// The name of a short case.
    pub example: String,
    /// Names of cases. A last `*` stands for any ending.
    pub cases: Vec<String>,
}

impl Declaration {
    /// Puts each case in the first step that names it, and the cases in the order of their steps.
    /// Those that no step names get one of their own, and the extras come last.
    pub fn assign(&mut self, cases: &mut [Case]) -> Result<()> {
        for (number, step) in (1..).zip(&self.steps) {
            ensure!(!step.title.is_empty(), "step {number} has no title");
            for pattern in &step.cases {
                let is_named = |case: &Case| fits(pattern, &case.name);
                let names_one = cases.iter().any(is_named) || is_for_secret_cases(pattern);
                ensure!(names_one, "step {number} names {pattern}, which is no case");
                put_in_step(number, cases, is_named);
            }
            let has_cases = cases.iter().any(|case| case.step == number);
            let may_be_secret = step.cases.iter().any(|it| is_for_secret_cases(it));
            ensure!(
                has_cases || may_be_secret,
                "step {number} has no cases of its own"
            );
        }

        let others = if self.steps.is_empty() {
            "Cases"
        } else {
            "Other cases"
        };
        for (title, is_extra) in [(others, false), ("Extras", true)] {
            let number = self.steps.len() + 1;
            put_in_step(number, cases, |case| case.is_extra() == is_extra);
            if cases.iter().any(|case| case.step == number) {
                self.steps.push(Step {
                    title: title.to_string(),
                    ..Step::default()
                });
            }
        }
        cases.sort_by_key(|case| case.step);
        Ok(())
    }
}

/// A case keeps the first step that it is put in. Until then its step is 0.
fn put_in_step(number: usize, cases: &mut [Case], belongs: impl Fn(&Case) -> bool) {
    for case in cases {
        if case.step == 0 && belongs(case) {
            case.step = number;
        }
    }
}

/// A student's copy of an assignment has no secret cases, but its steps still name them.
fn is_for_secret_cases(pattern: &str) -> bool {
    is_a_secret_name(pattern) || is_a_secret_name(&pattern.replace('*', "-"))
}

fn fits(pattern: &str, name: &str) -> bool {
    match pattern.strip_suffix('*') {
        Some(start) => name.starts_with(start),
        None => name == pattern,
    }
}
