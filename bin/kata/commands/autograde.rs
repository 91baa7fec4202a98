//! `kata autograde`: marks one student's submission. This command runs on Gradescope, a website
//! that grades assignments.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::args::MarkingFlags;
use super::grade::secret_paths;
use super::kata_and_solution::load_kata;
use super::output;
use crate::export::gradescope;
use crate::files::{self, text};
use crate::grade::{class::Student, marking::score};
use crate::process::{self, Jail, Runner};

#[derive(clap::Args)]
pub struct AutogradeArgs {
    kata: String,
    #[arg(long)]
    submission: PathBuf,
    /// The secret seed is in a file, because any program can read another program's command line
    #[arg(long)]
    seed_file: PathBuf,
    #[arg(long)]
    output: PathBuf,
    #[command(flatten)]
    marking_flags: MarkingFlags,
}

pub fn grade_one_submission(args: AutogradeArgs) -> Result<()> {
    let kata = load_kata(&args.kata, false)?;
    let secret_seed = text::decode(&files::read(&args.seed_file)?)
        .trim()
        .parse()?;
    let seed = gradescope::seed_for_submission(&args.submission, secret_seed)?;
    let exam = args.marking_flags.build_exam(&kata, seed)?;
    // The seed file is in the folder that the teacher uploaded to Gradescope (the package). That
    // folder also contains the answers, so the student's program must not read any file there.
    let package = args.seed_file.parent().unwrap_or(Path::new("."));
    let jail = Jail::with_landlock(&secret_paths([package, &args.seed_file, &args.output]))
        .or_else(Jail::as_user_nobody);
    let jail = jail
        .context("a submission cannot be confined here: that needs Landlock, or the root user")?;
    let workspace = process::set_up_workspace()?;
    let student = Student::in_folder(&args.submission);
    let marked = score::mark_student(&exam, &student, &Runner::new(workspace.path()), Some(jail));
    // Each check is a warning about this submission for the teacher. We can print the warnings,
    // because Gradescope shows this command's output only to the teacher.
    for check in marked.iter().flat_map(|marked| &marked.notes_for_teacher) {
        output::print_note(check);
    }
    files::write(&args.output, gradescope::results_json(&exam, &marked))
}
