//! `kata autograde`, which marks one submission inside Gradescope.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::args::MarkFlags;
use super::grade::secret_paths;
use super::named::load_kata;
use super::output;
use crate::export::gradescope;
use crate::files::{self, text};
use crate::grade::{self, class::Student};
use crate::process::{self, Jail, Runner};

#[derive(clap::Args)]
pub struct Args {
    kata: String,
    #[arg(long)]
    submission: PathBuf,
    /// The secret seed is in a file, because any program can read another program's command line
    #[arg(long)]
    seed_file: PathBuf,
    #[arg(long)]
    output: PathBuf,
    #[command(flatten)]
    marks: MarkFlags,
}

pub fn run(args: Args) -> Result<()> {
    let kata = load_kata(&args.kata, false)?;
    let secret_seed = text::decode(&files::read(&args.seed_file)?)
        .trim()
        .parse()?;
    let seed = gradescope::seed_for_submission(&args.submission, secret_seed)?;
    let exam = args.marks.build_exam(&kata, seed)?;
    // The seed file is in the package's folder. That folder also contains the answers, so the
    // submission must not read any file in the folder.
    let package = args.seed_file.parent().unwrap_or(Path::new("."));
    let jail = Jail::with_landlock(&secret_paths([package, &args.seed_file, &args.output]))
        .or_else(Jail::as_user_nobody);
    let jail = jail
        .context("a submission cannot be confined here: that needs Landlock, or the root user")?;
    let workspace = process::set_up_workspace()?;
    let student = Student::in_folder(&args.submission);
    let marked = grade::mark_student(&exam, &student, &Runner::new(workspace.path()), Some(jail));
    // On Gradescope, only the teacher can see what this command prints.
    for check in marked.iter().flat_map(|marked| &marked.notes_for_teacher) {
        output::print_note(check);
    }
    files::write(&args.output, gradescope::results_json(&exam, &marked))
}
