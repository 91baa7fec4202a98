//! `kata` helps a learner to start, test and submit a solution. It also marks the solutions of a
//! whole class.
//!
//! Each command does little work itself, and calls the modules below. The diagram shows the order
//! in which the modules work.
//!
//! ```text
//! a kata (katas/) + a solution (solution/) -> runs (process/) -> results (judge/)
//!                                          -> a report (report/), or a gradebook (grade/)
//! ```

// `Cargo.toml` names an old version of Rust, and Clippy warns about any feature that is newer. But
// only the games must build with the old version, so this tool turns the warning off.
#![allow(clippy::incompatible_msrv)]

mod bundle;
mod commands;
mod export;
mod files;
mod generators;
mod grade;
mod graph;
mod judge;
mod katas;
mod process;
mod report;
mod solution;
mod stress;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{bail, Result};
use clap::Parser;

use commands::{output, Command, CommandOutcome};

/// Practise, submit, set and mark three small games as programming assignments.
#[derive(Parser)]
#[command(name = "kata", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

fn main() -> ExitCode {
    match parse_command_line().and_then(commands::run_command) {
        Ok(CommandOutcome::Success) => ExitCode::SUCCESS,
        Ok(CommandOutcome::SolutionFailed) => ExitCode::from(1),
        Err(error) if output::is_broken_pipe(&error) => ExitCode::from(1),
        Err(error) => {
            let _ = writeln!(
                io::stderr(),
                "kata: {}",
                report::escape_invisible(format!("{error:#}"))
            );
            ExitCode::from(2)
        }
    }
}

fn parse_command_line() -> Result<Command> {
    match Cli::try_parse() {
        Ok(cli) => Ok(cli.command.unwrap_or(Command::List)),
        Err(help) if !help.use_stderr() => help.exit(),
        Err(mistake) => {
            // `clap` adds lines such as `Usage: ...`. We remove them, so that every error is one
            // line.
            let text = mistake.to_string();
            let message = text
                .lines()
                .take_while(|line| !line.starts_with("Usage") && !line.starts_with("For more"));
            let words: Vec<&str> = message.flat_map(str::split_whitespace).skip(1).collect();
            bail!("{} (try --help)", words.join(" "))
        }
    }
}
