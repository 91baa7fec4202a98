//! The report of `judge` and `watch`: how far the solution has come, and what to mend next.

use std::collections::BTreeSet;

use anyhow::Result;
use console::{measure_text_width, pad_str, style, Alignment};

use super::picture::{self, visible};
use super::{causes, evidence};
use crate::judge::{Outcome, Verdict};
use crate::katas::{Case, Kata};
use crate::solution::Solution;

const MOST_CASES_LISTED: usize = 10;
/// Up to this many get a line each.
const FEW_STEPS: usize = 6;
const MOST_STEPS_SHOWN: usize = 24;
const MOST_OTHER_CAUSES: usize = 6;
/// With less room than this, only the next step and its failure are shown in full.
const ROOMY: usize = 40;

pub struct Report<'a> {
    pub kata: &'a Kata,
    pub solution: &'a Solution,
    pub outcomes: &'a [Outcome<'a>],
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
            head.extend(compile_error(
                self.solution,
                room.saturating_sub(1 + foot.len()),
            ));
            return Ok([head, foot].concat());
        }
        head.extend(self.progress(room));
        let causes = causes::group(self.outcomes)?;
        let Some((first, others)) = causes.split_first() else {
            return Ok([head, foot].concat());
        };

        let (case, judged) = first[0];
        head.push(String::new());
        head.push(format!(
            "Start with {}",
            evidence::headline(&case.name, judged)
        ));
        head.extend(
            (first.len() > 1).then(|| format!("  In all, {} cases fail in this way.", first.len())),
        );
        if room >= ROOMY {
            foot.splice(
                0..0,
                other_causes(others).into_iter().chain([String::new()]),
            );
        }
        foot.push(format!("Repeat it: {}", style((self.repeat)(case)).bold()));

        let left = |head: &[String]| room.saturating_sub(head.len() + foot.len());
        let warnings = self.compiler_warnings((left(&head) / 3).min(10));
        head.extend(evidence::of(judged, (left(&head) - warnings.len()).min(18)));
        head.extend(warnings);
        if left(&head) >= 5 {
            head.extend(evidence::given(case, left(&head))?);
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
        lines.extend(self.outcomes.iter().map(row));
        lines.extend(self.compiler_warnings(usize::MAX));
        for (case, judged) in causes::group(self.outcomes)?.concat() {
            lines.extend([String::new(), evidence::headline(&case.name, judged)]);
            lines.extend(evidence::given(case, usize::MAX)?);
            lines.extend(evidence::of(judged, usize::MAX));
            lines.push(format!("  Repeat it: {}", (self.repeat)(case)));
        }
        lines.push(String::new());
        Ok([lines, self.progress(usize::MAX), self.foot()].concat())
    }

    /// The first unfinished step, and then all of them. A few cases without steps are simply listed.
    fn progress(&self, room: usize) -> Vec<String> {
        let has_steps = self.kata.declared.steps.len() > 1;
        if !has_steps && self.outcomes.len() <= MOST_CASES_LISTED {
            return self.outcomes.iter().map(row).collect();
        }
        let same_step = |a: &Outcome<'_>, b: &Outcome<'_>| a.0.step == b.0.step;
        let steps: Vec<&[Outcome<'_>]> = self.outcomes.chunk_by(same_step).collect();
        let next = steps.iter().position(|step| passed(step) < step.len());
        let mut lines = match next {
            Some(at) if has_steps => self.next_step(steps[at][0].0.step),
            _ => Vec::new(),
        };
        if room < ROOMY && steps.len() > FEW_STEPS {
            lines.push(strip_of_steps(&steps, next));
        } else {
            lines.extend(self.table_of_steps(&steps, next));
        }
        lines
    }

    fn next_step(&self, number: usize) -> Vec<String> {
        let step = &self.kata.declared.steps[number - 1];
        let title = format!("Next is step {number}, {}.", visible(&step.title));
        let mut lines = vec![style(title).bold().to_string()];
        if let Some(command) = (self.show_step)(number) {
            lines[0] += &format!(" Read it: {command}");
        }
        if !step.hint.is_empty() {
            let hint = format!("Hint: {}", visible(&step.hint));
            let wrapped = textwrap::wrap(&hint, picture::columns());
            lines.extend(wrapped.into_iter().map(String::from));
        }
        lines
    }

    fn table_of_steps(&self, steps: &[&[Outcome<'_>]], next: Option<usize>) -> Vec<String> {
        let skipped = next.unwrap_or(0).saturating_sub(MOST_STEPS_SHOWN - 1);
        let shown = steps.iter().enumerate().skip(skipped);
        let cell = |(at, step): (usize, &&[Outcome<'_>])| self.step_cell(step, Some(at) == next);
        let cells: Vec<String> = shown.take(MOST_STEPS_SHOWN).map(cell).collect();

        let widths = cells.iter().map(|cell| measure_text_width(cell));
        let width = 2 + widths.max().unwrap_or(0);
        let most_across = if cells.len() > FEW_STEPS { 3 } else { 1 };
        let across = (picture::columns() / width).clamp(1, most_across);
        let mut lines = vec![String::new(); cells.len().div_ceil(across)];
        for column in cells.chunks(lines.len().max(1)) {
            for (line, cell) in lines.iter_mut().zip(column) {
                *line += &pad_str(cell, width, Alignment::Left, None);
            }
        }
        lines.iter().map(|line| line.trim_end().into()).collect()
    }

    fn step_cell(&self, outcomes: &[Outcome<'_>], is_next: bool) -> String {
        let (number, passed) = (outcomes[0].0.step, passed(outcomes));
        let title = visible(&self.kata.declared.steps[number - 1].title);
        marked(
            format!("{number:>2} {title} {passed}/{}", outcomes.len()),
            outcomes,
            is_next,
        )
    }

    fn compiler_warnings(&self, room: usize) -> Vec<String> {
        if self.solution.messages.is_empty() || room < 2 {
            return Vec::new();
        }
        let warnings = evidence::messages(&self.solution.messages, room - 1);
        let indented = warnings.into_iter().map(|line| format!("    {line}"));
        ["  The compiler warns:".to_string()]
            .into_iter()
            .chain(indented)
            .collect()
    }

    fn foot(&self) -> Vec<String> {
        let (passed, all) = (passed(self.outcomes), self.outcomes.len());
        let warning = |warning| format!("{} {warning}", style("Warning:").yellow());
        let mut lines: Vec<String> = warnings(self.solution, self.outcomes)
            .iter()
            .map(warning)
            .collect();
        let skipped = self
            .outcomes
            .iter()
            .filter(|(_, judged)| judged.verdict == Verdict::Skipped)
            .count();
        if skipped > 0 {
            lines.push(format!(
                "{skipped} cases were skipped after repeated time-outs; judge --full runs them."
            ));
        }
        let total = style(format!("{passed} of {all} cases passed.")).bold();
        lines.push(
            if passed == all {
                total.green()
            } else {
                total.red()
            }
            .to_string(),
        );
        [lines, self.remarks.clone()].concat()
    }
}

pub fn judged_line(solution: &Solution) -> String {
    visible(format!("Judged {} ({}).", solution.name, solution.how))
}

pub fn compile_error(solution: &Solution, room: usize) -> Vec<String> {
    let mut lines = evidence::messages(&solution.messages, room.saturating_sub(2));
    let code = style("CE").red().bold();
    lines.extend([
        String::new(),
        format!("{code}: the solution does not compile. Mend the first error above."),
    ]);
    lines
}

/// What was let pass here, and may not be elsewhere.
pub fn warnings(solution: &Solution, outcomes: &[Outcome<'_>]) -> Vec<String> {
    let passing = outcomes.iter().filter(|(_, judged)| judged.passed());
    let forgiven: BTreeSet<&str> = passing
        .flat_map(|(_, judged)| judged.forgiven.clone())
        .collect();
    let forgiven = Vec::from_iter(forgiven).join(", and ");
    let warning = (!forgiven.is_empty())
        .then(|| format!("an exact grader would reject {forgiven}; --exact shows where."));
    warning
        .into_iter()
        .chain(solution.warning.iter().map(visible))
        .collect()
}

fn other_causes(causes: &[Vec<&Outcome<'_>>]) -> Vec<String> {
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

/// Such as `Steps: ✓1 ✓2 [3: 2/6] 4 5`.
fn strip_of_steps(steps: &[&[Outcome<'_>]], next: Option<usize>) -> String {
    let mut line = String::from("Steps:");
    for (at, step) in steps.iter().enumerate() {
        let (number, passed, all) = (step[0].0.step, passed(step), step.len());
        let mark = if Some(at) == next {
            style(format!("[{number}: {passed}/{all}]")).bold()
        } else if passed == all {
            style(format!("✓{number}")).green()
        } else {
            style(number.to_string()).dim()
        };
        line += &format!(" {mark}");
    }
    line
}

/// A step's name, marked as finished, next or still to come.
fn marked(name: String, outcomes: &[Outcome<'_>], is_next: bool) -> String {
    if passed(outcomes) == outcomes.len() {
        style(format!("✓ {name}")).green().to_string()
    } else if is_next {
        style(format!("> {name}")).bold().to_string()
    } else {
        style(format!("  {name}")).dim().to_string()
    }
}

fn passed(outcomes: &[Outcome<'_>]) -> usize {
    outcomes
        .iter()
        .filter(|(_, judged)| judged.passed())
        .count()
}

fn row((case, judged): &Outcome<'_>) -> String {
    let code = style(format!("{:<3}", judged.verdict.code()));
    let code = if judged.passed() {
        code.green()
    } else {
        code.red().bold()
    };
    let mib = judged
        .peak_kib
        .map_or("?".to_string(), |kib| format!("{:.1}", kib as f64 / 1024.0));
    format!(
        "{code} {:>5} ms {mib:>6} MiB  {}",
        judged.time.as_millis(),
        visible(&case.name)
    )
}
