//! Runs one case and decides its verdict.

use std::fs;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use anyhow::Result;

use super::difference::{excerpt, Difference};
use crate::cases::{write_files, Case};
use crate::process::{self, Ending, Limit, Limits, Run, OUTPUT_LIMIT_MIB};
use crate::solution::Solution;

/// How Java, Node, Python, Rust and C++ say that they were refused memory.
const OUT_OF_MEMORY: [&str; 4] = [
    "MemoryError",
    "heap out of memory",
    "memory allocation of",
    "std::bad_alloc",
];
const STDERR_LINES_SHOWN: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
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
        }
    }
}

/// What is kept of a run. The outputs are not, since each may be megabytes.
pub struct Judged {
    pub verdict: Verdict,
    /// What went wrong, in a few words.
    pub reason: String,
    /// Lines that show it, safe to print.
    pub evidence: String,
    pub time: Duration,
    pub peak_kib: Option<u64>,
}

impl Judged {
    fn new(verdict: Verdict, reason: String) -> Judged {
        Judged {
            verdict,
            reason,
            evidence: String::new(),
            time: Duration::ZERO,
            peak_kib: None,
        }
    }

    pub fn not_compiled() -> Judged {
        Judged::new(Verdict::CompileError, String::new())
    }

    fn wrong(what: &str, difference: Difference) -> Judged {
        let reason = format!("wrong answer on line {} of {what}", difference.line);
        Judged {
            evidence: format!("  The first difference:\n{}", difference.picture),
            ..Judged::new(Verdict::WrongAnswer, reason)
        }
    }
}

pub struct Judge<'a> {
    pub solution: &'a Solution,
    pub limits: Limits,
    pub exact: bool,
    pub workspace: &'a Path,
}

impl Judge<'_> {
    pub fn run(&self, case: &Case) -> Result<(Judged, Run)> {
        let folder = tempfile::tempdir_in(self.workspace)?;
        write_files(folder.path(), &case.before)?;
        let mut command = self.solution.command()?;
        command.args(&case.args).current_dir(folder.path());
        let run = process::run(command, case.input.open()?, self.limits)?;

        let judged = match run.ending {
            Ending::Over(limit) => self.over(limit),
            Ending::Exited(status) if !status.success() => self.crashed(status, &run.stderr()?),
            Ending::Exited(_) => self.compare(case, &run.stdout()?, folder.path())?,
        };
        Ok((
            Judged {
                time: run.time,
                peak_kib: run.peak_kib,
                ..judged
            },
            run,
        ))
    }

    fn over(&self, limit: Limit) -> Judged {
        let Limits { time, memory_mib } = self.limits;
        match limit {
            Limit::Time => Judged::new(
                Verdict::TimeLimit,
                format!("ran past the time limit of {time:?}"),
            ),
            Limit::Memory => Judged::new(
                Verdict::MemoryLimit,
                format!("ran out of memory, with a limit of {memory_mib} MiB"),
            ),
            Limit::Output => Judged::new(
                Verdict::OutputLimit,
                format!("printed more than {OUTPUT_LIMIT_MIB} MiB"),
            ),
        }
    }

    fn crashed(&self, status: ExitStatus, stderr: &[u8]) -> Judged {
        let says = |words: &&str| {
            stderr
                .windows(words.len())
                .any(|window| window == words.as_bytes())
        };
        let judged = match status.code() {
            _ if OUT_OF_MEMORY.iter().any(says) => self.over(Limit::Memory),
            Some(code) => Judged::new(
                Verdict::RuntimeError,
                format!("failed with exit code {code}"),
            ),
            None => Judged::new(Verdict::RuntimeError, format!("was killed by {status}")),
        };
        let lines = stderr
            .trim_ascii_end()
            .split_inclusive(|byte| *byte == b'\n')
            .count();
        let evidence = match lines {
            0 => "  It printed nothing on stderr.\n".to_string(),
            _ => format!(
                "  The end of stderr:\n{}",
                excerpt(
                    stderr,
                    lines.saturating_sub(STDERR_LINES_SHOWN),
                    STDERR_LINES_SHOWN
                )
            ),
        };
        Judged { evidence, ..judged }
    }

    fn compare(&self, case: &Case, stdout: &[u8], folder: &Path) -> Result<Judged> {
        if let Some(difference) = Difference::first(&case.answer.read()?, stdout, self.exact) {
            return Ok(Judged::wrong("the output", difference));
        }
        for (path, expected) in &case.after {
            let (name, path) = (
                crate::output::visible(path.display().to_string()),
                folder.join(path),
            );
            // Reading a pipe could hang, and a huge file could take this tool's memory.
            let is_sane = fs::metadata(&path)
                .is_ok_and(|file| file.is_file() && file.len() <= OUTPUT_LIMIT_MIB << 20);
            let Some(written) = is_sane.then(|| fs::read(&path).ok()).flatten() else {
                let reason =
                    format!("did not write {name}, as a file of up to {OUTPUT_LIMIT_MIB} MiB");
                return Ok(Judged::new(Verdict::WrongAnswer, reason));
            };
            if let Some(difference) = Difference::first(&expected.read()?, &written, self.exact) {
                return Ok(Judged::wrong(&name, difference));
            }
        }
        Ok(Judged::new(Verdict::Accepted, String::new()))
    }
}
