//! `kata list` and `kata show`.

use anyhow::{ensure, Context, Result};

use super::named::{kata_named, learner_folder};
use super::output;
use crate::files::listing::slashed;
use crate::katas::{self, statement, Case, Kata};

#[derive(clap::Args)]
pub struct Args {
    /// The kata's name, as `kata list` gives it. In a folder from `kata new`, leave it out
    kata: Option<String>,
    /// A step's number, or a word of a heading, such as f08 [default: the whole statement]
    part: Option<String>,
}

pub fn list() -> Result<()> {
    let mut text = String::new();
    for name in katas::names() {
        let kata = Kata::built_in(name)?;
        text += &format!(
            "{name:<7} {:>2} steps  {}\n",
            kata.required_steps(),
            kata.declared.summary
        );
    }
    text += "\n";
    for (purpose, words) in [
        ("Start a solution:", "new priest --lang py"),
        ("Read the task:", "show priest"),
        ("Judge on every save:", "watch priest my_solution.py"),
        ("Find where it breaks:", "stress priest my_solution.py"),
        ("Mark a class:", "grade priest submissions.zip -o marks"),
        ("See the rest:", "--help"),
    ] {
        text += &format!("{purpose:<22} {}\n", output::command(words.split(' ')));
    }
    output::print(&text)
}

pub fn run(Args { kata, part }: Args) -> Result<()> {
    let here = learner_folder(".".as_ref()).map(|(_, name)| name);
    let (name, part) = match (kata, part, here) {
        (Some(word), None, Some(here)) if !katas::is_built_in(&word) => (Some(here), Some(word)),
        (kata, part, here) => (kata.or(here), part),
    };
    let name = name.with_context(|| format!("name a kata: {}", katas::names().join(", ")))?;
    let kata = kata_named(&name, false)?;
    ensure!(
        !kata.statement.is_empty(),
        "{name} has no statement; add a README.md"
    );
    output::markdown(&match part {
        None => kata.statement.clone(),
        Some(part) => part_of(&kata, &part)?,
    })
}

fn part_of(kata: &Kata, part: &str) -> Result<String> {
    if let Ok(number) = part.parse() {
        return step(kata, number);
    }
    let fits = |text: &String| text.to_lowercase().contains(&part.to_lowercase());
    let steps = (1..=kata.required_steps()).zip(&kata.declared.steps);
    let steps: Vec<usize> = steps
        .filter(|(_, it)| fits(&it.title) || it.sections.iter().any(fits))
        .map(|(number, _)| number)
        .collect();
    if !steps.is_empty() {
        let texts = steps.into_iter().map(|number| step(kata, number));
        return Ok(texts.collect::<Result<Vec<_>>>()?.join("\n"));
    }
    let sections = statement::sections(&kata.statement);
    let found = sections
        .iter()
        .filter(|it| fits(&it.heading.into()) || fits(&it.chapter.into()));
    let text: String = found.map(|section| section.text).collect();
    ensure!(
        !text.is_empty(),
        "no heading has \"{part}\"; give a step from 1 to {}",
        kata.required_steps()
    );
    Ok(text)
}

fn step(kata: &Kata, number: usize) -> Result<String> {
    let (step, sections) = (kata.step(number)?, statement::sections(&kata.statement));
    let mut text = format!(
        "# Step {number} of {}: {}\n\n",
        kata.required_steps().max(number),
        step.title
    );
    if let Some(opening) = sections.first().filter(|_| number == 1) {
        let (_title, scene) = opening.text.split_once('\n').unwrap_or_default();
        text += scene.trim_start();
    }
    for heading in &step.sections {
        let section = sections.iter().find(|section| section.heading == heading);
        let section = section.with_context(|| format!("README.md has no heading \"{heading}\""))?;
        text += section.text.trim_end();
        text += "\n\n";
    }
    // The extras are a step that nobody declares.
    if step.sections.is_empty() {
        let chapter = sections.iter().filter(|it| it.chapter == step.title);
        text.extend(chapter.map(|section| section.text));
    }
    if !step.hint.is_empty() {
        text += &format!("## Hint\n\n{}\n\n", step.hint);
    }
    if let Some(case) = kata.cases.iter().find(|case| case.name == step.example) {
        text += &example(case)?;
    }
    Ok(format!("{}\n", text.trim_end()))
}

fn example(case: &Case) -> Result<String> {
    let with = if case.args.is_empty() {
        String::new()
    } else {
        format!(", run with `{}`", case.args.join(" "))
    };
    let mut text = format!("## Example\n\nThe case `{}`{with}.\n\n", case.name);
    let mut blocks = Vec::new();
    for (path, file) in &case.before {
        blocks.push((format!("`{}`, before", slashed(path)), file));
    }
    blocks.push(("Input".to_string(), &case.input));
    blocks.push(("Output".to_string(), &case.answer));
    for (path, file) in &case.after {
        blocks.push((format!("`{}`, afterwards", slashed(path)), file));
    }
    for (label, content) in blocks {
        text += &format!("{label}:\n\n```\n{}```\n\n", content.text()?);
    }
    Ok(text)
}
