//! The report of `kata judge` and `kata watch`. It says which steps (parts of the task) the
//! solution passes, and what to fix next.

use std::collections::BTreeSet;

use anyhow::Result;
use console::{style, Color};

use super::display::{self, escape_invisible};
use super::progress::{case_result_line, count_passed, StepProgress};
use super::{causes, duel, failure, slips};
use crate::duel::Strength;
use crate::files::listing::short_list;
use crate::judge::CaseResult;
use crate::katas::{Case, Kata};
use crate::solution::Solution;

const MAX_OTHER_FAILURE_CAUSES_SHOWN: usize = 6;
/// A screen with at least this many lines is tall. On a shorter screen, the report lists many steps
/// on one line, and describes only the first failure.
const MIN_TALL_SCREEN_LINES: usize = 40;

pub struct JudgeReport<'a> {
    pub kata: &'a Kata,
    pub solution: &'a Solution,
    pub results: &'a [CaseResult<'a>],
    pub strength: Option<&'a Strength>,
    /// Takes the number of a step, and returns the command that prints its instructions, such as
    /// `kata show priest 2`. Returns `None` if there are no instructions to print.
    pub command_to_show_step: &'a dyn Fn(usize) -> Option<String>,
    /// Returns the command that runs one case again.
    pub command_to_repeat_case: &'a dyn Fn(&Case) -> String,
    /// Lines to print at the end of the report, after a line such as `8 of 8 cases passed.`
    pub closing_lines: Vec<String>,
}

impl JudgeReport<'_> {
    /// Returns the report in at most `max_lines` lines.
    pub fn short_report_lines(&self, max_lines: usize) -> Result<Vec<String>> {
        let (mut top, mut footer) = (vec![solution_name_line(self.solution)], self.footer());
        if self.solution.launch.is_none() {
            let lines_left = max_lines.saturating_sub(top.len() + footer.len());
            top.extend(compile_error_lines(self.solution, lines_left));
            return Ok([top, footer].concat());
        }
        top.extend(self.progress_lines(max_lines));
        top.extend(slips::explain_near_cases(self.results, |_| true));
        let causes = causes::group_failures(self.results)?;
        let Some((first, others)) = causes.split_first() else {
            return Ok([top, footer].concat());
        };

        let (case, judged) = first[0];
        let headline = failure::failure_headline(&case.name, judged);
        top.extend([String::new(), format!("Start with {headline}")]);
        if first.len() > 1 {
            top.push(format!("  In all, {} cases fail in this way.", first.len()));
        }
        if max_lines >= MIN_TALL_SCREEN_LINES {
            footer = [
                other_failure_cause_lines(others),
                vec![String::new()],
                footer,
            ]
            .concat();
        }
        footer.push(format!(
            "Repeat it: {}",
            style((self.command_to_repeat_case)(case)).bold()
        ));

        let lines_left = |top: &[String]| max_lines.saturating_sub(top.len() + footer.len());
        let warnings = self.compiler_warnings((lines_left(&top) / 3).min(10));
        top.extend(failure::failure_details(
            judged,
            lines_left(&top).saturating_sub(warnings.len() + 1).min(18),
        ));
        top.extend(failure::describe_input_line_at_failure(case, judged)?);
        top.extend(warnings);
        if lines_left(&top) >= 5 {
            top.extend(failure::case_input_lines(
                judged.case_that_ran(case),
                lines_left(&top),
            )?);
        }
        top.truncate(max_lines.saturating_sub(footer.len()));
        Ok([top, footer].concat())
    }

    /// Returns the full report, which lists every case and all details of every failure.
    pub fn full_report_lines(&self) -> Result<Vec<String>> {
        if self.solution.launch.is_none() {
            return self.short_report_lines(usize::MAX);
        }
        let mut lines = vec![solution_name_line(self.solution)];
        lines.extend(self.results.iter().map(case_result_line));
        lines.extend(self.compiler_warnings(usize::MAX));
        for (case, judged) in causes::group_failures(self.results)?.concat() {
            lines.extend([
                String::new(),
                failure::failure_headline(&case.name, judged),
            ]);
            lines.extend(failure::case_input_lines(
                judged.case_that_ran(case),
                usize::MAX,
            )?);
            lines.extend(failure::full_failure_details(judged));
            lines.extend(failure::describe_input_line_at_failure(case, judged)?);
            lines.push(format!(
                "  Repeat it: {}",
                (self.command_to_repeat_case)(case)
            ));
        }
        lines.push(String::new());
        lines.extend(slips::explain_near_cases(self.results, |_| true));
        Ok([lines, self.progress_lines(usize::MAX), self.footer()].concat())
    }

    fn progress_lines(&self, max_lines: usize) -> Vec<String> {
        let progress = StepProgress {
            kata: self.kata,
            results: self.results,
            command_to_show_step: self.command_to_show_step,
        };
        progress.to_lines(max_lines >= MIN_TALL_SCREEN_LINES)
    }

    fn compiler_warnings(&self, max_lines: usize) -> Vec<String> {
        if self.solution.messages.is_empty() || max_lines < 2 {
            return Vec::new();
        }
        let warnings = failure::first_compiler_lines(&self.solution.messages, max_lines - 1);
        let mut lines = vec!["  The compiler warns:".to_string()];
        lines.extend(warnings.iter().map(|line| format!("    {line}")));
        lines
    }

    fn footer(&self) -> Vec<String> {
        let (passed, all) = (count_passed(self.results), self.results.len());
        let mut lines = Vec::new();
        for warning in other_grader_warnings(self.solution, self.results) {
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
        lines.extend(
            self.strength
                .map(duel::describe_strategy_strength)
                .unwrap_or_default(),
        );
        [lines, self.closing_lines.clone()].concat()
    }
}

/// Returns the first line of a report, which says which program was judged.
pub fn solution_name_line(solution: &Solution) -> String {
    let mut line = format!("Judged {} ({}).", solution.name, solution.build_description);
    if !solution.other_programs.is_empty() {
        line += &format!(" Not judged: {}.", short_list(&solution.other_programs, 3));
    }
    escape_invisible(line)
}

pub fn compile_error_lines(solution: &Solution, max_lines: usize) -> Vec<String> {
    let mut lines = failure::first_compiler_lines(&solution.messages, max_lines.saturating_sub(2));
    let code = style("CE").red().bold();
    lines.extend([
        String::new(),
        format!("{code}: the solution does not compile. Fix the first error above."),
    ]);
    lines
}

/// Returns warnings about things that `kata` accepts, but a stricter grading website may reject.
/// One example is an extra space at the end of a line.
pub fn other_grader_warnings(solution: &Solution, results: &[CaseResult<'_>]) -> Vec<String> {
    let passing = results.iter().filter(|(_, judged)| judged.passed());
    let forgiven: BTreeSet<&str> = passing
        .flat_map(|(_, judged)| judged.accepted_differences.clone())
        .collect();
    let mut warnings = Vec::new();
    if !forgiven.is_empty() {
        let what = Vec::from_iter(forgiven).join(", and ");
        warnings.push(format!(
            "an exact grader, such as Kattis or DOMjudge, would reject {what}; --exact shows where."
        ));
    }
    warnings.extend(solution.file_format_warning.iter().map(escape_invisible));
    warnings
}

fn other_failure_cause_lines(causes: &[Vec<&CaseResult<'_>>]) -> Vec<String> {
    let mut lines = Vec::new();
    for cause in causes.iter().take(MAX_OTHER_FAILURE_CAUSES_SHOWN) {
        let (case, judged) = cause[0];
        let near = if judged.is_near { ", near" } else { "" };
        let line = format!(
            "{:>5} x {}{near}: {}: {}",
            cause.len(),
            judged.verdict.abbreviation(),
            escape_invisible(&case.name),
            failure::one_line_summary(judged)
        );
        lines.push(console::truncate_str(&line, display::terminal_width(), "...").into_owned());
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
