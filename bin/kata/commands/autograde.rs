//! `kata autograde`, which marks one submission inside Gradescope.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::args::MarkFlags;
use super::grade::secrets;
use super::named::kata_named;
use crate::export::gradescope;
use crate::files::{self, text};
use crate::grade::{self, class::Student};
use crate::process::{self, Jail, Runner};

#[derive(clap::Args)]
pub struct Args {
    kata: String,
    #[arg(long)]
    submission: PathBuf,
    /// A file, because any program can read another's command line
    #[arg(long)]
    seed_file: PathBuf,
    #[arg(long)]
    output: PathBuf,
    #[command(flatten)]
    marks: MarkFlags,
}

pub fn run(args: Args) -> Result<()> {
    let kata = kata_named(&args.kata, false)?;
    let seed = text::decode(&files::read(&args.seed_file)?)
        .trim()
        .parse()?;
    let exam = args.marks.exam(&kata, seed)?;
    let jail = Jail::landlock(&secrets([&args.seed_file, &args.output])).or_else(Jail::nobody);
    let jail =
        jail.context("a submission cannot be confined here: that takes Landlock, or root")?;
    let workspace = process::workspace()?;
    let student = Student::in_folder(&args.submission);
    let marked = grade::mark(&exam, &student, &Runner::new(workspace.path()), Some(jail));
    files::write(&args.output, gradescope::results(&exam, &marked))
}
