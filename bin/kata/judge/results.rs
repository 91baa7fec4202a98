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
    /// The case was not run, because earlier cases had to be stopped at the time limit or the
    /// output limit.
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

/// A slip is a difference in wording only, such as `Bye.` in place of `Goodbye.`. `expected` and
/// `found` show one line as an example. One of them is empty if the line is missing or added.
#[derive(Clone, Debug)]
pub struct Slip {
    /// A text that identifies the slip. All lines with the same slip have the same `id`.
    pub id: String,
    pub expected: String,
    pub found: String,
}

/// The result of one run. The output is usually not stored, because it may be megabytes long.
#[derive(Clone, Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    /// What went wrong, in a few words.
    pub reason: String,
    /// Whether the failure is near: only the wording is wrong, or the program crashed after a right
    /// output. This depends on all the cases together, so it is false until `near::find_slips` has
    /// run.
    pub near: bool,
    /// If the failure is near, the ways in which the wording differs from the answer.
    pub slips: Vec<Slip>,
    /// The output without its prompts. It is stored only for a failure that may be near.
    pub output: Option<Vec<u8>>,
    /// The game that was played instead of the case. It is set only in valley, if the program's
    /// computer player has its own strategy.
    pub refereed_game: Option<Box<Case>>,
    /// The first wrong line of the output, even if the program crashed later. If the output is
    /// right, this is the first wrong line of a file that the program wrote.
    pub difference: Option<Difference>,
    /// The most useful lines of a failed run's stderr.
    pub stderr: Vec<Vec<u8>>,
    /// The whole stderr of a failed run, if the caller asked for it.
    pub whole_stderr: Vec<u8>,
    /// The differences that we accepted, such as prompts. A grader that compares exactly would
    /// reject them.
    pub forgiven: Vec<&'static str>,
    pub time: Duration,
    pub peak_kib: Option<u64>,
}

impl Judgement {
    pub fn new(verdict: Verdict, reason: impl Into<String>) -> Judgement {
        Judgement {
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

    pub fn not_compiled() -> Judgement {
        Judgement::new(Verdict::CompileError, "does not compile")
    }

    pub fn skipped() -> Judgement {
        Judgement::new(Verdict::Skipped, "was not run, after repeated time-outs")
    }

    /// Returns the case that was really run: `refereed_game` if it is set, or else `case`.
    pub fn case_that_ran<'a>(&'a self, case: &'a Case) -> &'a Case {
        self.refereed_game.as_deref().unwrap_or(case)
    }

    /// Whether the program printed the whole answer, and then crashed or exited with an error code.
    pub fn failed_after_right_output(&self) -> bool {
        self.near && self.verdict == Verdict::RuntimeError && self.difference.is_none()
    }

    /// Whether the run was stopped at the time limit or the output limit. Both are signs of an
    /// endless loop.
    pub fn hit_time_or_output_limit(&self) -> bool {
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
pub type CaseResult<'a> = (&'a Case, Judgement);
