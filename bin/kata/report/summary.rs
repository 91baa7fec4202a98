//! The report of `judge` and `watch`: how far the solution has come, and what to fix next.

use std::collections::BTreeSet;

use anyhow::Result;
use console::{style, Color};

use super::picture::{self, visible};
use super::progress::{passed, row, Progress};
use super::{causes, duel, evidence, slips};
use crate::duel::Strength;
use crate::files::listing::short_list;
use crate::judge::CaseResult;
use crate::katas::{Case, Kata};
use crate::solution::Solution;

const MOST_OTHER_CAUSES: usize = 6;
/// With fewer lines than this, only the next step and its failure are shown in full.
const TALL_SCREEN: usize = 40;

pub struct Report<'a> {
    pub kata: &'a Kata,
    pub solution: &'a Solution,
    pub results: &'a [CaseResult<'a>],
    pub strength: Option<&'a Strength>,
    /// The command that shows a step, if the kata can.
    pub show_step: &'a dyn Fn(usize) -> Option<String>,
    /// The command that runs one case again.
    pub repeat: &'a dyn Fn(&Case) -> String,
    /// Lines for after the total.
    pub remarks: Vec<String>,
}

impl Report<'_> {
    /// The report in at most `room` lines.
    pub fn short(&self, room: usize) -> Result<Vec<String>> {
        let (mut head, mut foot) = (vec![judged_line(self.solution)], self.foot());
        if self.solution.launch.is_none() {
            let left = room.saturating_sub(head.len() + foot.len());
            head.extend(compile_error(self.solution, left));
            return Ok([head, foot].concat());
        }
        head.extend(self.progress(room));
        head.extend(slips::explain(self.results, |_| true));
        let causes = causes::group(self.results)?;
        let Some((first, others)) = causes.split_first() else {
            return Ok([head, foot].concat());
        };

        let (case, judged) = first[0];
        let headline = evidence::headline(&case.name, judged);
        head.extend([String::new(), format!("Start with {headline}")]);
        if first.len() > 1 {
            head.push(format!("  In all, {} cases fail in this way.", first.len()));
        }
        if room >= TALL_SCREEN {
            foot = [other_causes(others), vec![String::new()], foot].concat();
        }
        foot.push(format!("Repeat it: {}", style((self.repeat)(case)).bold()));

        let left = |head: &[String]| room.saturating_sub(head.len() + foot.len());
        let warnings = self.compiler_warnings((left(&head) / 3).min(10));
        head.extend(evidence::of(
            judged,
            left(&head).saturating_sub(warnings.len() + 1).min(18),
        ));
        head.extend(evidence::input_line(case, judged)?);
        head.extend(warnings);
        if left(&head) >= 5 {
            head.extend(evidence::given(judged.played(case), left(&head))?);
        }
        head.truncate(room.saturating_sub(foot.len()));
        Ok([head, foot].concat())
    }

    /// Every case, and every failure with all that is known of it.
    pub fn full(&self) -> Result<Vec<String>> {
        if self.solution.launch.is_none() {
            return self.short(usize::MAX);
        }
        let mut lines = vec![judged_line(self.solution)];
        lines.extend(self.results.iter().map(row));
        lines.extend(self.compiler_warnings(usize::MAX));
        for (case, judged) in causes::group(self.results)?.concat() {
            lines.extend([String::new(), evidence::headline(&case.name, judged)]);
            lines.extend(evidence::given(judged.played(case), usize::MAX)?);
            lines.extend(evidence::in_full(judged));
            lines.extend(evidence::input_line(case, judged)?);
            lines.push(format!("  Repeat it: {}", (self.repeat)(case)));
        }
        lines.push(String::new());
        lines.extend(slips::explain(self.results, |_| true));
        Ok([lines, self.progress(usize::MAX), self.foot()].concat())
    }

    fn progress(&self, room: usize) -> Vec<String> {
        let progress = Progress {
            kata: self.kata,
            results: self.results,
            show_step: self.show_step,
        };
        progress.lines(room >= TALL_SCREEN)
    }

    fn compiler_warnings(&self, room: usize) -> Vec<String> {
        if self.solution.messages.is_empty() || room < 2 {
            return Vec::new();
        }
        let warnings = evidence::messages(&self.solution.messages, room - 1);
        let mut lines = vec!["  The compiler warns:".to_string()];
        lines.extend(warnings.iter().map(|line| format!("    {line}")));
        lines
    }

    fn foot(&self) -> Vec<String> {
        let (passed, all) = (passed(self.results), self.results.len());
        let mut lines = Vec::new();
        for warning in warnings(self.solution, self.results) {
            lines.push(format!("{} {warning}", style("Warning:").yellow()));
        }
        let skipped = self
            .results
            .iter()
            .filter(|(_, it)| it.was_skipped())
            .count();
        if skipped > 0 {
            lines.push(format!(
                "{skipped} cases were skipped after repeated time-outs. To run them, add --full."
            ));
        }
        let total = style(format!("{passed} of {all} cases passed.")).bold();
        let colour = if passed == all {
            Color::Green
        } else {
            Color::Red
        };
        lines.push(total.fg(colour).to_string());
        lines.extend(self.strength.map(duel::strength).unwrap_or_default());
        [lines, self.remarks.clone()].concat()
    }
}

pub fn judged_line(solution: &Solution) -> String {
    let mut line = format!("Judged {} ({}).", solution.name, solution.how);
    if !solution.others.is_empty() {
        line += &format!(" Not judged: {}.", short_list(&solution.others, 3));
    }
    visible(line)
}

pub fn compile_error(solution: &Solution, room: usize) -> Vec<String> {
    let mut lines = evidence::messages(&solution.messages, room.saturating_sub(2));
    let code = style("CE").red().bold();
    lines.extend([
        String::new(),
        format!("{code}: the solution does not compile. Fix the first error above."),
    ]);
    lines
}

/// What this judge accepted, but another grader may reject.
pub fn warnings(solution: &Solution, results: &[CaseResult<'_>]) -> Vec<String> {
    let passing = results.iter().filter(|(_, judged)| judged.passed());
    let forgiven: BTreeSet<&str> = passing
        .flat_map(|(_, judged)| judged.forgiven.clone())
        .collect();
    let mut warnings = Vec::new();
    if !forgiven.is_empty() {
        let what = Vec::from_iter(forgiven).join(", and ");
        warnings.push(format!(
            "an exact grader, such as Kattis or DOMjudge, would reject {what}; --exact shows where."
        ));
    }
    warnings.extend(solution.warning.iter().map(visible));
    warnings
}

fn other_causes(causes: &[Vec<&CaseResult<'_>>]) -> Vec<String> {
    let mut lines = Vec::new();
    for cause in causes.iter().take(MOST_OTHER_CAUSES) {
        let (case, judged) = cause[0];
        let near = if judged.near { ", near" } else { "" };
        let line = format!(
            "{:>5} x {}{near}: {}: {}",
            cause.len(),
            judged.verdict.code(),
            visible(&case.name),
            evidence::gist(judged)
        );
        lines.push(console::truncate_str(&line, picture::columns(), "...").into_owned());
    }
    if !lines.is_empty() {
        let heading = format!(
            "Other causes ({} in all; --full shows everything):",
            causes.len()
        );
        lines.splice(0..0, [String::new(), heading]);
    }
    lines
}
