//! A Gradescope autograder: this very program, and two scripts that set it up and call it.

use std::env;

use anyhow::{ensure, Result};
use serde_json::json;

use crate::files::{Content, Files};
use crate::grade::{self, Exam, Marked};

/// `flags` are those of `kata autograde` that set the marks.
pub fn package(kata: &str, seed: i64, flags: &str) -> Result<Files> {
    ensure!(
        cfg!(all(target_os = "linux", target_arch = "x86_64")),
        "this package carries the kata program, and Gradescope runs x86-64 Linux; run this command \
        there too: in WSL, or in a container such as \
        `docker run --platform linux/amd64 rust:bullseye`"
    );
    let run = include_str!("run_autograder")
        .replace("{{arguments}}", format!("{kata} {flags}").trim_end());
    Ok(Files::from([
        ("kata".into(), Content::OnDisk(env::current_exe()?)),
        ("run_autograder".into(), Content::new(run)),
        ("seed.txt".into(), Content::new(format!("{seed}\n"))),
        ("setup.sh".into(), Content::new(include_str!("setup.sh"))),
    ]))
}

/// A `results.json`, with a test for each step.
pub fn results(exam: &Exam<'_>, marked: &Result<Marked>) -> String {
    let results = match marked {
        // Gradescope has no empty score, but it lets the student read why, and try again.
        Err(error) => {
            let output = format!("This could not be judged: {error:#}");
            json!({ "score": 0, "output": output, "output_format": "text", "tests": [] })
        }
        Ok(marked) => {
            let test = |(at, step): (usize, &grade::StepMark)| {
                let points = 100.0 * exam.shares[at];
                json!({
                    "name": exam.step_name(at),
                    "score": points * step.credit,
                    "max_score": points,
                    "status": if step.credit == 1.0 { "passed" } else { "failed" },
                    "output": step.feedback,
                    "output_format": "text",
                    "visibility": "visible",
                })
            };
            let tests: Vec<_> = marked.steps.iter().enumerate().map(test).collect();
            json!({
                "score": marked.score,
                "output": marked.opening,
                "output_format": "text",
                "tests": tests,
            })
        }
    };
    format!("{results:#}\n")
}
