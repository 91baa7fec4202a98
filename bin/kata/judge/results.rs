//! The results of judging, as plain data. `report/` turns them into text, and `grade/` turns them
//! into marks.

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
    /// The case was not run, because earlier cases never ended.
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

/// A slip is a difference in wording only, such as `Bye.` for `Goodbye.`. `expected` and `found`
/// show one line as an example. One of them is empty if the line is missing or added.
#[derive(Clone, Debug)]
pub struct Slip {
    /// This is the same for each line that has the same slip.
    pub id: String,
    pub expected: String,
    pub found: String,
}

/// The result of one run. The output is usually not stored, because it may be megabytes long.
#[derive(Clone, Debug)]
pub struct Judged {
    pub verdict: Verdict,
    /// What went wrong, in a few words.
    pub reason: String,
    /// Whether the failure is near: only the wording is wrong, or the program crashed after a right
    /// output. This depends on all the cases together, so it is false until `near::find_slips` has
    /// run.
    pub near: bool,
    /// If the failure is near, the ways in which the wording differs from the answer.
    pub slips: Vec<Slip>,
    /// The output without its prompts, for a failure that may be near.
    pub output: Option<Vec<u8>>,
    /// If valley's computer has a strategy of its own, the game that was played instead of the case.
    pub refereed_game: Option<Box<Case>>,
    /// The first wrong line of the output, even if the program crashed later. If the output is
    /// right, this is the first wrong line of a file that the program wrote.
    pub difference: Option<Difference>,
    /// The most useful lines of a failed run's stderr.
    pub stderr: Vec<Vec<u8>>,
    /// The whole stderr of a failed run, if the caller asked for it.
    pub whole_stderr: Vec<u8>,
    /// The things that we accepted, but that an exact grader would reject.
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

    /// Returns the case that was really run: the referee's game if there was one, or else `case`.
    pub fn played<'a>(&'a self, case: &'a Case) -> &'a Case {
        self.refereed_game.as_deref().unwrap_or(case)
    }

    /// Whether the program printed the whole answer, and then crashed or exited with an error code.
    pub fn failed_after_right_output(&self) -> bool {
        self.near && self.verdict == Verdict::RuntimeError && self.difference.is_none()
    }

    /// An endless loop ends at the time limit, or at the output limit if it prints.
    pub fn never_ended(&self) -> bool {
        matches!(self.verdict, Verdict::TimeLimit | Verdict::OutputLimit)
    }

    /// Returns the first wrong line. Returns `None` if the line is only missing because the program
    /// crashed or was stopped.
    pub fn wrong_line(&self) -> Option<&Difference> {
        let ended_well = self.verdict == Verdict::WrongAnswer;
        self.difference
            .as_ref()
            .filter(|it| ended_well || !it.is_cut_short())
    }

    /// The line of stderr that says why the program crashed.
    pub fn error_line(&self) -> Option<&[u8]> {
        let lines = || self.stderr.iter().rev().map(Vec::as_slice);
        let names_an_error = |line: &&[u8]| {
            ["Error", "Exception", "panicked"]
                .iter()
                .any(|word| String::from_utf8_lossy(line).contains(word))
        };
        let line = lines().find(names_an_error).or(lines().next());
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
