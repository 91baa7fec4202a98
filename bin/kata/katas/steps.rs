//! What a kata's `kata.toml` declares.

use anyhow::{ensure, Result};
use serde::Deserialize;

use super::case::Case;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Declaration {
    /// One line for `kata list`.
    pub summary: String,
    /// Whether a solution gets `--seed N`.
    pub seeded: bool,
    /// The assignment allows prompts before this text.
    pub output_starts: Option<String>,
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
                let mut named = cases
                    .iter_mut()
                    .filter(|case| fits(pattern, &case.name))
                    .peekable();
                ensure!(
                    named.peek().is_some(),
                    "step {number} names {pattern}, which is no case"
                );
                named
                    .filter(|case| case.step == 0)
                    .for_each(|case| case.step = number);
            }
            let has_cases = cases.iter().any(|case| case.step == number);
            ensure!(has_cases, "step {number} has no cases of its own");
        }

        let others = if self.steps.is_empty() {
            "Cases"
        } else {
            "Other cases"
        };
        for (title, is_extra) in [(others, false), ("Extras", true)] {
            let is_left = |case: &&mut Case| case.step == 0 && case.is_extra() == is_extra;
            let mut left = cases.iter_mut().filter(is_left).peekable();
            if left.peek().is_some() {
                self.steps.push(Step {
                    title: title.to_string(),
                    ..Step::default()
                });
            }
            left.for_each(|case| case.step = self.steps.len());
        }
        cases.sort_by_key(|case| case.step);
        Ok(())
    }
}

fn fits(pattern: &str, name: &str) -> bool {
    pattern
        .strip_suffix('*')
        .map_or(name == pattern, |start| name.starts_with(start))
}
