//! `kata bundle`.

use std::path::PathBuf;

use anyhow::{bail, ensure, Result};

use super::args::{self, Named, Source};
use super::output;
use crate::bundle::{self, USUAL_LIMIT};
use crate::process::{self, Runner};
use crate::solution::{self, languages::RUST};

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
    let mut bundled = match source {
        Source::Reference => bundle::reference(&kata, args.seed, args.max_size, runner)?,
        Source::Command(_) => bail!("a command cannot be bundled; name the sources"),
        Source::Paths(paths) => match solution::find(&paths, &kata.name, runner)? {
            (language, project) if language.name == RUST.name => {
                bundle::project(&project, args.seed, runner)?
            }
            (language, project) => {
                let (name, text) = (language.name, project.text(&project.main).to_string());
                ensure!(
                    project.named.len() == 1,
                    "only Rust can be bundled; submit the {name} files together, or as a zip"
                );
                ensure!(
                    text.len() <= args.max_size,
                    "it has {} bytes, and only Rust can be made smaller",
                    text.len()
                );
                let note = format!(
                    "this is {} as it is: only Rust is bundled, or given a seed",
                    project.main.display()
                );
                bundle::Bundled {
                    text,
                    notes: vec![note],
                }
            }
        },
    };
    let (text, shrunk) = bundle::fit(bundled.text, args.max_size)?;
    match args.output {
        Some(path) => output::save(&path, text.as_bytes())?,
        None => output::print(&text)?,
    }
    if kata.declared.seeded && args.seed.is_none() {
        bundled.notes.push(
            "a grader passes no --seed, so the program must have its seed built in; see --seed"
                .into(),
        );
    }
    bundled
        .notes
        .iter()
        .chain(&shrunk)
        .for_each(|note| output::note(note));
    Ok(())
}
