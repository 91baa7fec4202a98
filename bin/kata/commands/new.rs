//! `kata new`.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::PossibleValuesParser;

use super::named::MARKER;
use super::output;
use crate::files::{self, listing::slashed, Content};
use crate::katas::{starter, Kata};
use crate::report;
use crate::solution::languages::LANGUAGES;

#[derive(clap::Args)]
pub struct Args {
    /// The kata's name, as `kata list` gives it
    kata: String,
    /// A new or empty folder [default: the kata's name]
    dir: Option<PathBuf>,
    /// The language to solve it in
    #[arg(long, value_parser = languages())]
    lang: String,
}

pub fn run(Args { kata, dir, lang }: Args) -> Result<()> {
    let kata = Kata::built_in(&kata)?;
    let dir = dir.unwrap_or(kata.name.clone().into());
    let folder = files::unused_folder(&dir)?;

    let mut all = starter::files(&kata.name, &kata.files, &lang)?;
    let sources = Vec::from_iter(all.keys().map(|path| slashed(path))).join(", ");
    let sample = kata.cases.iter().filter(|case| case.name == "sample");
    all.extend(sample.flat_map(|case| case.to_files()));
    all.insert("README.md".into(), Content::new(kata.statement));
    all.insert(MARKER.into(), Content::new(format!("{}\n", kata.name)));
    files::write_all(&folder, &all)?;

    let cd = format!("cd {}", output::quoted([dir.to_string_lossy()]));
    let (show, watch) = (output::command(["show", "1"]), output::command(["watch"]));
    output::print(&report::text([
        format!("Wrote {sources} with the statement and the sample. Next:\n"),
        format!("  {cd}"),
        format!("  {show:<20}read the first step"),
        format!("  {watch:<20}judge on every save"),
    ]))
}

fn languages() -> PossibleValuesParser {
    PossibleValuesParser::new(LANGUAGES.iter().map(|language| language.extensions[0]))
}
