//! `kata export`.

use std::path::PathBuf;

use anyhow::{ensure, Result};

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

pub fn run(
    Args {
        kata,
        place,
        grader,
        seed,
        secret,
        marks,
    }: Args,
) -> Result<()> {
    let kata = &Kata::built_in(&kata)?;
    let is_a_zip = listing::extension(&place) == "zip" && !place.is_dir();
    let folder = (!is_a_zip)
        .then(|| files::unused_folder(&place))
        .transpose()?;
    let flags = marks.words();
    ensure!(
        grader == Grader::Gradescope || flags.is_empty(),
        "{} is only for --for gradescope",
        flags[0]
    );
    ensure!(secret.as_deref() != Some(""), "the secret is empty");
    let case_seed = secret.as_deref().map_or(seed, seed_from);

    let workspace = process::workspace()?;
    let runner = &Runner::new(workspace.path());
    let mut problem = Problem {
        kata,
        game_seed: seed,
        case_seed,
        notes: Vec::new(),
    };
    let package = match grader {
        Grader::Kattis => problem.for_kattis(runner)?,
        Grader::Domjudge => problem.for_domjudge(runner)?,
        Grader::Gradescope => {
            // Better to hear of wrong weights now than from the first student.
            marks.exam(kata, case_seed)?;
            gradescope::package(&kata.name, case_seed, &output::quoted(flags))?
        }
    };
    match &folder {
        Some(folder) => files::write_all(folder, &package)?,
        None => output::save(&place, &archive::pack(&package)?)?,
    }

    let (name, shown) = (
        listing::stem(folder.as_ref().unwrap_or(&place)),
        place.display(),
    );
    if grader == Grader::Kattis
        && !name
            .chars()
            .all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
    {
        output::note(&format!(
            "rename {name} before you upload it: judges allow only a-z and 0-9"
        ));
    }
    if grader != Grader::Kattis && !is_a_zip {
        output::note("this grader takes a zip; end the name in .zip to get one");
    }
    if secret.is_none() {
        output::note("without --secret TEXT, students can make the generated cases again");
    }
    problem.notes.iter().for_each(|note| output::note(note));
    let cases = package
        .keys()
        .filter(|path| listing::extension(path) == "in")
        .count();
    output::print(&match grader {
        Grader::Kattis => {
            format!("Wrote {cases} cases to {shown}. Check it with: verifyproblem {shown}\n")
        }
        Grader::Domjudge => format!("Wrote {cases} cases to {shown}. Import it as a problem.\n"),
        Grader::Gradescope => {
            format!("Wrote {shown}. Upload it as the autograder of an assignment of 100 points.\n")
        }
    })
}

/// Each byte stirs the seed. `Choices` gives the same numbers in every version, as a hasher may not.
fn seed_from(secret: &str) -> i64 {
    secret.bytes().fold(0, |seed, byte| {
        let mut choices = Choices::random(seed, byte.into());
        i64::from(choices.below(u32::MAX)) << 32 | i64::from(choices.below(u32::MAX))
    })
}
