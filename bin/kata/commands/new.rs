//! `kata new`.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::PossibleValuesParser;

use super::named::MARKER;
use super::output;
use crate::files::{self, listing::slashed, Content};
use crate::katas::{starter::Starter, Kata};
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

    let starter = Starter {
        kata: &kata.name,
        kata_files: &kata.files,
        is_seeded: kata.declared.seeded,
        language: &lang,
    };
    let mut all = starter.sources()?;
    let sources = Vec::from_iter(all.keys().map(|path| slashed(path))).join(", ");
    let sample = kata.cases.iter().filter(|case| case.name == "sample");
    all.extend(sample.flat_map(|case| case.to_files()));
    all.insert("README.md".into(), Content::new(&*kata.statement));
    all.insert(".gitignore".into(), Content::new(starter.gitignore()?));
    all.insert(MARKER.into(), Content::new(format!("{}\n", kata.name)));
    files::write_all(&folder, &all)?;

    let next = |words: &str, purpose: &str| {
        format!("  {:<20}{purpose}", output::command(words.split(' ')))
    };
    output::print(&report::text([
        format!("Wrote {sources}."),
        "The task is in README.md, and its example is in sample.in and sample.ans.".to_string(),
        "\nNext:\n".to_string(),
        format!("  cd {}", output::quoted([dir.to_string_lossy()])),
        next("show 1", "read the first step"),
        next("watch", "test your program each time that you save it"),
        next("run", "run your program, and type its input yourself"),
        "\nTo run your program by hand on the example:\n".to_string(),
        format!("  {}", starter.command_by_hand()?),
    ]))
}

fn languages() -> PossibleValuesParser {
    PossibleValuesParser::new(LANGUAGES.iter().map(|language| language.extensions[0]))
}
