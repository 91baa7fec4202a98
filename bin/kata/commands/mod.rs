//! The commands of `kata`. The modules outside this folder do not print or read the command line,
//! except for `main.rs`.

mod args;
mod autograde;
mod bundle;
mod duel;
mod export;
mod grade;
mod judge;
mod keep;
mod named;
mod new;
pub mod output;
mod run;
mod show;
mod stress;
mod trial;
mod watch;

use anyhow::Result;

pub use self::output::Exit;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the katas
    List,
    /// Make a folder to solve a kata in
    New(new::Args),
    /// Print a kata's statement, or one step of it
    Show(show::Args),
    /// Build a solution for debugging, and play it or give it one case
    Run(run::Args),
    /// Judge a solution again whenever it is saved
    Watch(trial::Flags),
    /// Run a solution on a kata's cases
    Judge(judge::Args),
    /// Look for a small input on which a solution is wrong
    Stress(stress::Args),
    /// Rate a valley solution's own strategy against perfect play
    Duel(duel::Args),
    /// Put a Rust solution in one file, for a grader
    Bundle(bundle::Args),
    /// Mark a whole class
    Grade(grade::Args),
    /// Write a package for Kattis, DOMjudge or Gradescope
    Export(export::Args),
    /// Mark one submission. The Gradescope package runs this command
    #[command(hide = true)]
    Autograde(autograde::Args),
}

pub fn run(command: Command) -> Result<Exit> {
    match command {
        Command::List => show::list_katas()?,
        Command::New(args) => new::run(args)?,
        Command::Show(args) => show::run(args)?,
        Command::Run(args) => return run::run(args),
        Command::Watch(flags) => watch::run(flags)?,
        Command::Judge(args) => return judge::run(args),
        Command::Stress(args) => return stress::run(args),
        Command::Duel(args) => return duel::run(args),
        Command::Bundle(args) => bundle::run(args)?,
        Command::Grade(args) => grade::run(args)?,
        Command::Export(args) => export::run(args)?,
        Command::Autograde(args) => autograde::run(args)?,
    }
    Ok(Exit::Success)
}
