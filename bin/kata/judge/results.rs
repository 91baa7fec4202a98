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

/// A difference in wording, with one line as an example. A line that is not there is empty.
#[derive(Clone, Debug)]
pub struct Slip {
    /// This is the same for each line that has the same slip.
    pub id: String,
    pub expected: String,
    pub found: String,
}

/// What is kept of a run. Most outputs are not kept, because each may be megabytes long.
#[derive(Clone, Debug)]
pub struct Judged {
    pub verdict: Verdict,
    /// What went wrong, in a few words.
    pub reason: String,
    /// Whether the failure is only in the wording, or in how the program ended. It takes all the
    /// cases to decide that, so it is false until `near::find_slips` has seen them.
    pub near: bool,
    /// If it is near, the ways in which its wording differs.
    pub slips: Vec<Slip>,
    /// The output without its prompts, for a failure that may be near.
    pub output: Option<Vec<u8>>,
    /// If valley's computer has a strategy of its own, the game that was played instead of the case.
    pub refereed_game: Option<Box<Case>>,
    /// In the output, even if the run then crashed, or else in a file that it wrote.
    pub difference: Option<Difference>,
    /// The most useful lines of a failed run's stderr.
    pub stderr: Vec<Vec<u8>>,
    /// All of it, if the caller asked for that.
    pub whole_stderr: Vec<u8>,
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
            slips: Vec::new(),
            output: None,
            refereed_game: None,
            difference: None,
            stderr: Vec::new(),
            whole_stderr: Vec::new(),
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

    /// The case as it was really played.
    pub fn played<'a>(&'a self, case: &'a Case) -> &'a Case {
        self.refereed_game.as_deref().unwrap_or(case)
    }

    /// Whether it printed the whole answer, and then crashed or exited with an error code.
    pub fn failed_after_right_output(&self) -> bool {
        self.near && self.verdict == Verdict::RuntimeError && self.difference.is_none()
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

/// A case, and what happened when it was run.
pub type CaseResult<'a> = (&'a Case, Judged);
