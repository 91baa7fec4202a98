//! The report of `kata judge`. It ends with what a beginner needs first, because the end is what
//! stays on the screen: which case failed, on which line, and what to type next.

use anyhow::Result;
use console::style;
use serde_json::json;

use super::difference::excerpt;
use super::verdict::{Judged, Verdict};
use super::Args;
use crate::cases::Case;
use crate::output::visible;

const INPUT_LINES_SHOWN: usize = 60;
const COMPILER_LINES_SHOWN: usize = 40;

pub struct Report<'a> {
    pub args: &'a Args,
    pub cases: &'a [Case],
    pub results: &'a [Judged],
    pub extras_left_out: usize,
}

impl Report<'_> {
    pub fn json(&self) -> String {
        let case = |(case, result): (&Case, &Judged)| {
            let (verdict, time_ms) = (result.verdict.code(), result.time.as_millis());
            json!({ "name": case.name, "verdict": verdict, "time_ms": time_ms, "memory_kib": result.peak_kib })
        };
        let cases: Vec<_> = self.all().map(case).collect();
        format!(
            "{}\n",
            json!({ "cases": cases, "passed": self.passed(), "total": self.cases.len() })
        )
    }

    pub fn text(&self) -> Result<String> {
        let mut text: String = self.all().map(|(case, result)| row(case, result)).collect();
        if self.results.iter().any(|result| result.peak_kib.is_none()) {
            text += "A ? is memory that could not be measured. That takes Linux, and a run that is not tiny.\n";
        }
        for (case, result) in self.failures() {
            text += &format!("\n{}\n", headline(case, result));
            if self.cases.len() == 1 {
                text += &given(case)?;
            }
            text += &format!(
                "{}  Repeat it: {}\n",
                result.evidence,
                self.args.repeat(case)
            );
        }

        text += &format!("\n{}\n{}", self.groups(), self.total());
        if self.extras_left_out > 0 {
            text += &format!(
                "{} extra cases were left out; --all runs them too.\n",
                self.extras_left_out
            );
        }
        // With several failures, the first has scrolled away.
        if let Some((case, result)) = self.failures().next().filter(|_| self.cases.len() > 1) {
            let evidence = if self.failures().count() > 1 {
                result.evidence.as_str()
            } else {
                ""
            };
            text += &format!("\nStart with {}\n{evidence}", headline(case, result));
            text += &format!(
                "Repeat it, and see its input:\n{}\n",
                style(self.args.repeat(case)).bold()
            );
        }
        Ok(text)
    }

    pub fn total(&self) -> String {
        let line = style(format!(
            "{} of {} cases passed.",
            self.passed(),
            self.cases.len()
        ))
        .bold();
        format!(
            "{}\n",
            if self.failures().next().is_none() {
                line.green()
            } else {
                line.red()
            }
        )
    }

    /// Such as `sample 1/1, basic 17/18`.
    fn groups(&self) -> String {
        let mut groups: Vec<(&str, usize, usize)> = Vec::new();
        for (case, result) in self.all() {
            let passed = usize::from(result.verdict == Verdict::Accepted);
            match groups.iter_mut().find(|(name, ..)| *name == case.group()) {
                Some(group) => *group = (group.0, group.1 + passed, group.2 + 1),
                None => groups.push((case.group(), passed, 1)),
            }
        }
        let counts: Vec<String> = groups
            .iter()
            .map(|(name, passed, all)| format!("{} {passed}/{all}", visible(name)))
            .collect();
        counts
            .chunks(7)
            .map(|line| line.join(", "))
            .collect::<Vec<_>>()
            .join(",\n")
    }

    fn all(&self) -> impl Iterator<Item = (&Case, &Judged)> {
        self.cases.iter().zip(self.results)
    }

    fn failures(&self) -> impl Iterator<Item = (&Case, &Judged)> {
        self.all()
            .filter(|(_, result)| result.verdict != Verdict::Accepted)
    }

    fn passed(&self) -> usize {
        self.cases.len() - self.failures().count()
    }
}

fn row(case: &Case, result: &Judged) -> String {
    let code = style(format!("{:<3}", result.verdict.code()));
    let code = if result.verdict == Verdict::Accepted {
        code.green()
    } else {
        code.red().bold()
    };
    let mib = result
        .peak_kib
        .map_or("?".to_string(), |kib| format!("{:.1}", kib as f64 / 1024.0));
    format!(
        "{code} {:>5} ms {mib:>6} MiB  {}\n",
        result.time.as_millis(),
        visible(&case.name)
    )
}

fn headline(case: &Case, result: &Judged) -> String {
    format!(
        "{}: {} ({})",
        style(visible(&case.name)).red().bold(),
        result.reason,
        result.verdict.code()
    )
}

/// What a solution is given in a case.
pub fn given(case: &Case) -> Result<String> {
    let mut text = String::new();
    if !case.args.is_empty() {
        text += &format!("  Arguments: {}\n", visible(case.args.join(" ")));
    }
    for (path, content) in &case.before {
        let (path, lines) = (
            visible(path.display().to_string()),
            excerpt(&content.read()?, 0, INPUT_LINES_SHOWN),
        );
        text += &format!("  The file {path}:\n{lines}");
    }
    Ok(text
        + &format!(
            "  Input:\n{}",
            excerpt(&case.input.read()?, 0, INPUT_LINES_SHOWN)
        ))
}

pub fn compile_error(messages: &[u8]) -> String {
    let mut lines = messages.trim_ascii_end().split(|byte| *byte == b'\n');
    let shown = lines.by_ref().take(COMPILER_LINES_SHOWN);
    let mut text: String = shown
        .map(|line| visible(line.trim_ascii_end()).replace("\\t", "\t") + "\n")
        .collect();
    if lines.next().is_some() {
        text += "...\n";
    }
    format!(
        "{text}\n{}: the solution does not compile. Mend the first error above.\n",
        style("CE").red().bold()
    )
}
