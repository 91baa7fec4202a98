//! `kata new`.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::PossibleValuesParser;

use super::args::MARKER;
use super::output;
use crate::files::{self, Content};
use crate::katas::{starter, Kata};
use crate::solution::languages::LANGUAGES;

#[derive(clap::Args)]
pub struct Args {
    /// The kata's name, as `kata list` gives it
    kata: String,
    /// A new or empty folder [default: the kata's name]
    dir: Option<PathBuf>,
    /// The language to solve it in
    #[arg(long, value_parser = PossibleValuesParser::new(LANGUAGES.iter().map(|it| it.extensions[0])))]
    lang: String,
}

pub fn run(Args { kata, dir, lang }: Args) -> Result<()> {
    let kata = Kata::built_in(&kata)?;
    let dir = dir.unwrap_or(kata.name.clone().into());
    let folder = files::unused_folder(&dir)?;

    let mut all = starter::files(&kata.name, &kata.files, &lang)?;
    let sources: Vec<String> = all
        .keys()
        .map(|path| files::listing::slashed(path))
        .collect();
    let sample = kata.cases.iter().filter(|case| case.name == "sample");
    all.extend(sample.flat_map(|case| case.to_files()));
    all.insert("README.md".into(), Content::new(kata.statement));
    all.insert(MARKER.into(), Content::new(format!("{}\n", kata.name)));
    files::write_all(&folder, &all)?;

    output::print(&format!(
        "Wrote {} with the statement and the sample. Next:\n\n  cd {}\n  {:<20}read the first step\n  {:<20}judge on every save\n",
        sources.join(", "),
        output::quoted([dir.to_string_lossy()]),
        output::command(["show", "1"]),
        output::command(["watch"]),
    ))
}
