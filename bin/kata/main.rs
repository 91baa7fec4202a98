//! `kata` gets a solution to a grader, and judges a learner's own. This file reads the command line
//! and turns the outcome into an exit code; the modules do the work.

// Only the katas must build on the old compiler that clippy is told of.
#![allow(clippy::incompatible_msrv)]

mod bundle;
mod cases;
mod export;
mod generators;
mod judge;
mod katas;
mod output;
mod process;
mod solution;
mod stress;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{bail, Result};
use clap::{Parser, Subcommand};

use katas::Kata;

/// Submit, set and practise three small games as programming assignments.
#[derive(Parser)]
#[command(name = "kata", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// List the katas
    List,
    /// Print a kata's statement
    Show {
        /// The kata's name, as `kata list` gives it
        kata: Kata,
    },
    /// Put a kata's solution in one Rust file, for a grader
    Bundle(bundle::Args),
    /// Write a problem package for Kattis or DOMjudge
    Export(export::Args),
    /// Run a solution on a kata's cases
    Judge(judge::Args),
    /// Look for a small input on which a solution is wrong
    Stress(stress::Args),
}

/// How a command that did its job ended.
enum Outcome {
    AllWell,
    SolutionFailed,
}

fn main() -> ExitCode {
    match parse().and_then(run) {
        Ok(Outcome::AllWell) => ExitCode::SUCCESS,
        Ok(Outcome::SolutionFailed) => ExitCode::from(1),
        Err(error) if output::reader_left(&error) => ExitCode::from(1),
        Err(error) => {
            let _ = writeln!(
                io::stderr(),
                "kata: {}",
                output::visible(format!("{error:#}"))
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

/// Reads the value of a flag such as `--jobs`.
fn count(text: &str) -> Result<usize, &'static str> {
    text.parse()
        .ok()
        .filter(|count| *count > 0)
        .ok_or("give a whole number, 1 or more")
}

fn run(command: Command) -> Result<Outcome> {
    match command {
        Command::List => output::print(&katas::listing())?,
        Command::Show { kata } => output::print(kata.statement)?,
        Command::Bundle(args) => bundle::run(args)?,
        Command::Export(args) => export::run(args)?,
        Command::Judge(args) => return judge::run(args),
        Command::Stress(args) => return stress::run(args),
    }
    Ok(Outcome::AllWell)
}
