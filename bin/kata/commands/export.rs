//! `kata export`.

use std::path::PathBuf;

use anyhow::{bail, ensure, Result};

use super::args::MarkFlags;
use super::output;
use crate::export::{gradescope, problem::Problem};
use crate::files::{self, archive, listing};
use crate::generators::Choices;
use crate::katas::Kata;
use crate::process::{self, Runner};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Grader {
    Kattis,
    Domjudge,
    Gradescope,
}

#[derive(clap::Args)]
pub struct Args {
    /// The kata's name, as `kata list` gives it
    kata: String,
    /// A new or empty folder, or a name that ends in .zip
    #[arg(value_name = "DIR")]
    place: PathBuf,
    /// Who is to run it
    #[arg(
        long = "for",
        value_name = "GRADER",
        value_enum,
        default_value = "kattis"
    )]
    grader: Grader,
    /// The seed of every game, and without --secret of the generated cases too
    #[arg(
        long,
        value_name = "N",
        default_value_t = 42,
        allow_negative_numbers = true
    )]
    seed: i64,
    /// Seeds the generated cases, so that students cannot make them again
    #[arg(long, value_name = "TEXT")]
    secret: Option<String>,
    #[command(flatten, next_help_heading = "For Gradescope")]
    marks: MarkFlags,
}

pub fn run(args: Args) -> Result<()> {
    let (kata, place) = (&Kata::built_in(&args.kata)?, &args.place);
    let is_a_zip = listing::extension(place) == "zip" && !place.is_dir();
    let folder = if is_a_zip {
        None
    } else {
        Some(files::unused_folder(place)?)
    };
    let flags = args.marks.words();
    if args.grader != Grader::Gradescope && !flags.is_empty() {
        bail!("{} is only for --for gradescope", flags[0]);
    }
    ensure!(args.secret.as_deref() != Some(""), "the secret is empty");
    let case_seed = args.secret.as_deref().map_or(args.seed, seed_from);

    let workspace = process::workspace()?;
    let runner = &Runner::new(workspace.path());
    let mut problem = Problem {
        kata,
        game_seed: args.seed,
        case_seed,
        notes: Vec::new(),
    };
    let package = match args.grader {
        Grader::Kattis => problem.for_kattis(runner)?,
        Grader::Domjudge => problem.for_domjudge(runner)?,
        Grader::Gradescope => {
            // Better to hear of wrong weights now than from the first student.
            args.marks.exam(kata, case_seed)?;
            gradescope::package(&kata.name, case_seed, &output::quoted(flags))?
        }
    };
    match &folder {
        Some(folder) => files::write_all(folder, &package)?,
        None => output::save(place, &archive::pack(&package)?)?,
    }

    let name = listing::stem(folder.as_ref().unwrap_or(place));
    for note in advice(&args, &name, is_a_zip).iter().chain(&problem.notes) {
        output::note(note);
    }
    let inputs = package.keys().filter(|it| listing::extension(it) == "in");
    let (cases, shown) = (inputs.count(), place.display());
    output::print(&match args.grader {
        Grader::Kattis => {
            format!("Wrote {cases} cases to {shown}. Check it with: verifyproblem {shown}\n")
        }
        Grader::Domjudge => format!("Wrote {cases} cases to {shown}. Import it as a problem.\n"),
        Grader::Gradescope => {
            format!("Wrote {shown}. Upload it as the autograder of an assignment of 100 points.\n")
        }
    })
}

fn advice(args: &Args, name: &str, is_a_zip: bool) -> Vec<String> {
    let mut notes = Vec::new();
    let is_allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    if args.grader == Grader::Kattis && !name.chars().all(is_allowed) {
        notes.push(format!(
            "rename {name} before you upload it: judges allow only a-z and 0-9"
        ));
    }
    if args.grader != Grader::Kattis && !is_a_zip {
        notes.push("this grader takes a zip; end the name in .zip to get one".into());
    }
    if args.secret.is_none() {
        notes.push("without --secret TEXT, students can make the generated cases again".into());
    }
    notes
}

/// Each byte stirs the seed. `Choices` gives the same numbers in every version, as a hasher may
/// not.
fn seed_from(secret: &str) -> i64 {
    secret.bytes().fold(0, |seed, byte| {
        let mut choices = Choices::random(seed, byte.into());
        i64::from(choices.below(u32::MAX)) << 32 | i64::from(choices.below(u32::MAX))
    })
}
