//! Results are plain data. `report/` and `grade/` make words and marks of them.

use std::time::Duration;

use super::compare::Difference;
use crate::katas::Case;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    /// Not run, because earlier cases never ended.
    Skipped,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Verdict::Accepted => "AC",
            Verdict::WrongAnswer => "WA",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::OutputLimit => "OLE",
            Verdict::RuntimeError => "RE",
            Verdict::CompileError => "CE",
            Verdict::Skipped => "--",
        }
    }
}

/// What is kept of a run. The outputs are not, since each may be megabytes.
#[derive(Clone, Debug)]
pub struct Judged {
    pub verdict: Verdict,
    /// What went wrong, in a few words.
    pub reason: String,
    pub near: bool,
    /// In the output, even if the run then crashed, or else in a file that it wrote.
    pub difference: Option<Difference>,
    /// The telling part of a failed run's stderr.
    pub stderr: Vec<Vec<u8>>,
    /// What an exact grader would not have accepted.
    pub forgiven: Vec<&'static str>,
    pub time: Duration,
    pub peak_kib: Option<u64>,
}

impl Judged {
    pub fn new(verdict: Verdict, reason: impl Into<String>) -> Judged {
        Judged {
            verdict,
            reason: reason.into(),
            near: false,
            difference: None,
            stderr: Vec::new(),
            forgiven: Vec::new(),
            time: Duration::ZERO,
            peak_kib: None,
        }
    }

    pub fn not_compiled() -> Judged {
        Judged::new(Verdict::CompileError, "does not compile")
    }

    pub fn skipped() -> Judged {
        Judged::new(Verdict::Skipped, "was not run, after repeated time-outs")
    }

    /// An endless loop ends at the time limit, or at the output limit if it prints.
    pub fn never_ended(&self) -> bool {
        matches!(self.verdict, Verdict::TimeLimit | Verdict::OutputLimit)
    }

    /// A line that is wrong, and not just missing because the run ended badly.
    pub fn wrong_line(&self) -> Option<&Difference> {
        let ended_well = self.verdict == Verdict::WrongAnswer;
        self.difference
            .as_ref()
            .filter(|it| ended_well || !it.is_cut_short())
    }

    /// The line of stderr that says why it crashed.
    pub fn complaint(&self) -> Option<&[u8]> {
        let lines = || self.stderr.iter().rev().map(Vec::as_slice);
        let names_it = |line: &&[u8]| {
            ["Error", "Exception", "panicked"]
                .iter()
                .any(|word| String::from_utf8_lossy(line).contains(word))
        };
        let line = lines().find(names_it).or(lines().next());
        line.filter(|_| self.verdict == Verdict::RuntimeError)
    }

    pub fn was_skipped(&self) -> bool {
        self.verdict == Verdict::Skipped
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

/// A case beside how it went.
pub type Outcome<'a> = (&'a Case, Judged);
