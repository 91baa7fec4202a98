//! `kata` takes a learner from an empty folder to a submitted solution, and marks a class.
//!
//! The commands are thin, and share four nouns. Data flows one way through them:
//!
//! ```text
//! a kata (katas/) + a solution (solution/) -> runs (process/) -> results (judge/)
//!                                          -> a report (report/), or a gradebook (grade/)
//! ```

// Only the games must build on the old compiler that `Cargo.toml` names.
#![allow(clippy::incompatible_msrv)]

mod bundle;
mod commands;
mod duel;
mod export;
mod files;
mod generators;
mod grade;
mod judge;
mod katas;
mod process;
mod referee;
mod report;
mod solution;
mod stress;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{bail, Result};
use clap::Parser;

use commands::{output, Command, Exit};

/// Practise, submit, set and mark three small games as programming assignments.
#[derive(Parser)]
#[command(name = "kata", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

fn main() -> ExitCode {
    match parse().and_then(commands::run) {
        Ok(Exit::AllWell) => ExitCode::SUCCESS,
        Ok(Exit::SolutionFailed) => ExitCode::from(1),
        Err(error) if output::reader_left(&error) => ExitCode::from(1),
        Err(error) => {
            let _ = writeln!(
                io::stderr(),
                "kata: {}",
                report::visible(format!("{error:#}"))
            );
            ExitCode::from(2)
        }
    }
}

fn parse() -> Result<Command> {
    match Cli::try_parse() {
        Ok(cli) => Ok(cli.command.unwrap_or(Command::List)),
        Err(help) if !help.use_stderr() => help.exit(),
        Err(mistake) => {
            // Clap adds the usage below its message. Here an error is one line.
            let text = mistake.to_string();
            let message = text
                .lines()
                .take_while(|line| !line.starts_with("Usage") && !line.starts_with("For more"));
            let words: Vec<&str> = message.flat_map(str::split_whitespace).skip(1).collect();
            bail!("{} (try --help)", words.join(" "))
        }
    }
}
