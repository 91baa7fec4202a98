//! `kata bundle`.

use std::path::PathBuf;

use anyhow::{bail, ensure, Result};

use super::args;
use super::named::{Named, Source};
use super::output;
use crate::bundle::{self, Bundled, USUAL_LIMIT};
use crate::process::{self, Runner};
use crate::solution::{self, languages::RUST, project::Project};

#[derive(clap::Args)]
#[command(after_help = "With no solution, this project's own is bundled.")]
pub struct Args {
    #[command(flatten)]
    named: Named,
    /// Make N the default seed, because graders pass no arguments
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<i64>,
    /// The grader's limit. Comments and then spaces go, as far as is needed to fit
    #[arg(long, value_name = "BYTES", default_value_t = USUAL_LIMIT, value_parser = args::count)]
    max_size: usize,
    /// Write to FILE instead of stdout. Anything else that it held is kept under a new name
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let (kata, source) = args.named.resolve(false)?;
    let workspace = process::workspace()?;
    let runner = &Runner::new(workspace.path());
    let (mut notes, fitted) = match source {
        Source::Reference => {
            let whole = bundle::reference(&kata, args.seed, runner)?;
            (
                whole.notes,
                bundle::fit_reference(whole.text, args.max_size, runner)?,
            )
        }
        Source::Paths(paths) => {
            let whole = match solution::find(&paths, &kata, runner)? {
                (language, project) if language.name == RUST.name => {
                    bundle::project(&project, args.seed, runner)?
                }
                (language, project) => as_it_is(&project, language.name, args.max_size)?,
            };
            (whole.notes, bundle::fit(whole.text, args.max_size)?)
        }
        Source::Command(_) => bail!("a command cannot be bundled; name the sources"),
    };
    match args.output {
        Some(path) => output::save(&path, fitted.text.as_bytes())?,
        None => output::print(&fitted.text)?,
    }
    if kata.declared.seeded && args.seed.is_none() {
        let note = "a grader passes no --seed, so the program must have its seed built in";
        notes.push(format!("{note}; see --seed"));
    }
    for note in notes.iter().chain(&fitted.notes) {
        output::note(note);
    }
    Ok(())
}

/// One file in a language other than Rust needs no bundling.
fn as_it_is(project: &Project, language: &str, most_bytes: usize) -> Result<Bundled> {
    ensure!(
        project.named.len() == 1,
        "only Rust can be bundled; submit the {language} files together, or as a zip"
    );
    let text = project.text(&project.main).to_string();
    let (name, size) = (project.main.display(), text.len());
    ensure!(
        size <= most_bytes,
        "it has {size} bytes, and only Rust can be made smaller"
    );
    let note = format!("this is {name} as it is: only Rust is bundled, or given a seed");
    Ok(Bundled {
        text,
        notes: vec![note],
    })
}
