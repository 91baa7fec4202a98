//! `kata export`: a problem package in Kattis's legacy format, which DOMjudge imports too.
//!
//! These judges give a solution no arguments and no files. So a package is made for one seed, which
//! is built into its solutions and given in its statement.

mod latex;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};

use crate::cases::{write_files, Case, Content, Files};
use crate::generators::{generate, Choices};
use crate::katas::Kata;
use crate::{bundle, output};

const GENERATED_CASES: usize = 30;

#[derive(clap::Args)]
pub struct Args {
    /// The kata's name, as `kata list` gives it
    kata: Kata,
    /// A new or empty folder, named with a-z and 0-9 only
    dir: PathBuf,
    /// The seed of every game, and of the generated cases
    #[arg(
        long,
        value_name = "N",
        default_value_t = 42,
        allow_negative_numbers = true
    )]
    seed: i64,
}

pub fn run(Args { kata, dir, seed }: Args) -> Result<()> {
    let is_in_use = fs::read_dir(&dir).is_ok_and(|mut entries| entries.next().is_some());
    ensure!(
        !is_in_use,
        "{} is not empty; name a new folder",
        dir.display()
    );

    let cases = cases(kata, seed)?;
    let mut package = submissions(kata, seed)?;
    for (number, case) in cases.iter().enumerate() {
        let path = format!(
            "data/{}/{}",
            if number == 0 { "sample" } else { "secret" },
            case.name
        );
        package.insert(format!("{path}.in").into(), case.input.clone());
        package.insert(format!("{path}.ans").into(), case.answer.clone());
    }
    let statement = latex::statement(kata, bundle::takes_seed(kata).then_some(seed));
    for (path, text) in [
        ("problem.yaml", settings(kata)),
        ("problem_statement/problem.en.tex", statement),
        ("input_validators/validator.py", validator(kata, seed)?),
    ] {
        package.insert(path.into(), Content::new(text));
    }
    write_files(&dir, &package)?;

    let name = dir
        .canonicalize()?
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    if !name
        .chars()
        .all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
    {
        output::note(&format!(
            "rename {name} before you upload it: judges allow only a-z and 0-9"
        ));
    }
    let dir = dir.display();
    output::print(&format!(
        "Wrote {} cases to {dir}. Check it with: verifyproblem {dir}\n",
        cases.len()
    ))
}

/// By default these judges overlook letter case and spacing, which the katas do not.
fn settings(kata: Kata) -> String {
    let flags = "case_sensitive space_change_sensitive";
    format!(
        "name: {:?}\nsource: game-katas\nvalidator_flags: {flags}\n",
        kata.title()
    )
}

/// The kata's own cases that such a judge can run, and then generated ones. The first is the sample.
fn cases(kata: Kata, seed: i64) -> Result<Vec<Case>> {
    let seed_args = ["--seed".to_string(), seed.to_string()];
    let mut inputs = HashSet::new();
    let mut fits = |case: &Case| -> Result<bool> {
        let needs_args = !case.args.is_empty() && case.args != seed_args;
        let needs_files = !case.before.is_empty() || !case.after.is_empty();
        Ok(!case.is_extra() && !needs_args && !needs_files && inputs.insert(case.input.text()?))
    };

    let mut cases = Vec::new();
    for case in Case::all_in(&kata.files())? {
        if fits(&case)? {
            cases.push(case);
        }
    }
    let enough = cases.len() + GENERATED_CASES;
    for run in 0..100 * GENERATED_CASES {
        let case = generate(kata, &mut Choices::random(seed, run), seed)?;
        if fits(&case)? {
            cases.push(Case {
                name: format!("generated-{run:03}"),
                ..case
            });
        }
        if cases.len() == enough {
            break;
        }
    }
    Ok(cases)
}

/// The bundle, and the bundle with the first of the kata's `wrong/*.diff` mistakes in it.
fn submissions(kata: Kata, seed: i64) -> Result<Files> {
    let right = bundle::bundle(kata, Some(seed))?;
    let mut files = Files::new();
    if let Some((path, diff)) = kata
        .files()
        .into_iter()
        .find(|(path, _)| path.starts_with("wrong"))
    {
        let name = path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .replace('-', "_");
        match diffy::apply(&right, &diffy::Patch::from_str(&diff.text()?)?) {
            Ok(wrong) => files.extend([(
                format!("submissions/wrong_answer/{name}.rs").into(),
                Content::new(wrong),
            )]),
            Err(_) => output::note(&format!(
                "left out {}, which no longer fits the source",
                path.display()
            )),
        }
    }
    files.insert(
        format!("submissions/accepted/{}.rs", kata.name).into(),
        Content::new(right),
    );
    Ok(files)
}

fn validator(kata: Kata, seed: i64) -> Result<String> {
    let missing = || {
        format!(
            "a package needs an input validator; add cases/{}/validator.py",
            kata.name
        )
    };
    let script = kata
        .files()
        .get(Path::new("validator.py"))
        .with_context(missing)?
        .text()?;
    Ok(script.replace("SEED: int = 42", &format!("SEED: int = {seed}")))
}
