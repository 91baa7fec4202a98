//! `kata grade`.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Result};

use super::args::{self, flag, MarkFlags};
use super::named::kata_named;
use super::output;
use crate::files;
use crate::grade::class::{Class, Expected};
use crate::grade::gradebook::{self, Row};
use crate::grade::layout::Layout;
use crate::process::{self, Jail, Runner};
use crate::{grade, judge, katas};

const NO_JAIL: &str = "submissions cannot be confined here, since that takes Linux with Landlock. \
    They could read or delete any of your files. To run them all the same, add --unconfined";

#[derive(clap::Args)]
pub struct Args {
    /// A kata's name, or a folder of cases
    kata: String,
    /// A folder with an entry for each student, or the zip that Canvas or Moodle gives
    submissions: PathBuf,
    /// A new or empty folder, for grades.csv and the feedback
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Where the submissions come from [default: decided from their names]
    #[arg(long, value_name = "canvas|moodle|folder", value_parser = layout)]
    from: Option<Layout>,
    /// The same seed gives the same fresh cases [default: a new one]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<i64>,
    #[command(flatten)]
    marks: MarkFlags,
    /// How many submissions to judge at once [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = args::count)]
    jobs: Option<usize>,
    /// Let the submissions do whatever you can
    #[arg(long)]
    unconfined: bool,
}

pub fn run(args: Args) -> Result<()> {
    let kata = kata_named(&args.kata, false)?;
    kata.notes.iter().for_each(|note| output::note(note));
    let folder = files::unused_folder(&args.output)?;
    let seed = args.seed.unwrap_or_else(args::new_seed);
    let exam = args.marks.exam(&kata, seed)?;
    let workspace = process::workspace()?;
    let runner = Runner::new(workspace.path());
    let expected = Expected {
        layout: args.from,
        earlier: None,
    };
    let Class {
        layout,
        students,
        notes,
    } = Class::read(&args.submissions, &expected)?;
    notes.iter().for_each(|note| output::note(note));
    output::note(&format!(
        "read as {}: {} students",
        layout.name(),
        students.len()
    ));

    let secrets = secrets([
        &args.submissions,
        &folder,
        Path::new(&args.kata),
        workspace.path(),
    ]);
    ensure!(args.unconfined || Jail::landlock(&[]).is_some(), NO_JAIL);
    std::fs::create_dir_all(folder.join("feedback"))?;
    let jail = Jail::landlock(&secrets).filter(|_| !args.unconfined);
    if !kata.has_generator() {
        output::note("a folder of cases gets no fresh ones, so keep some from the students");
    }
    files::write(&folder.join("seed.txt"), how_to_repeat(&args, seed))?;
    for case in &exam.cases {
        files::write_all(&folder.join("cases"), &case.to_files())?;
    }

    let bar = output::progress(students.len());
    let file_names = gradebook::file_names(&students);
    let class: Vec<_> = students.iter().zip(file_names).collect();
    let rows = judge::in_parallel(&class, args.jobs.unwrap_or(0), |(student, file)| {
        let marked = grade::mark(&exam, student, &runner, jail.clone());
        let feedback = gradebook::feedback(&exam, student, &marked);
        files::write(&folder.join("feedback").join(file), feedback)?;
        bar.inc(1);
        Ok(Row::new(student, marked))
    })?;
    drop(bar);
    let spreadsheet = gradebook::spreadsheet(&exam, &rows)?;
    files::write(&folder.join("grades.csv"), spreadsheet)?;
    let (summary, shown) = (gradebook::summary(&exam, &rows), args.output.display());
    output::print(&format!(
        "{summary}\nWrote grades.csv and feedback/ in {shown}, with --seed {seed}.\n"
    ))
}

fn layout(text: &str) -> Result<Layout, &'static str> {
    match text.to_lowercase().as_str() {
        "canvas" => Ok(Layout::Canvas),
        "moodle" => Ok(Layout::Moodle),
        "folder" => Ok(Layout::Folder),
        _ => Err("give canvas, moodle or folder"),
    }
}

fn how_to_repeat(args: &Args, seed: i64) -> String {
    let submissions = args.submissions.display().to_string();
    let mut words = vec!["grade".to_string(), args.kata.clone(), submissions];
    words.extend(flag("--seed", Some(seed)));
    words.extend(args.marks.words());
    let again = output::command(words);
    format!("{seed}\n\nFor the same gradebook again:\n{again} -o NEW_FOLDER\n")
}

/// These paths, and the programs that know the answers.
pub fn secrets<const N: usize>(paths: [&Path; N]) -> Vec<PathBuf> {
    let tool = env::current_exe().unwrap_or_default();
    let games = katas::names().map(|name| tool.with_file_name(name));
    [&paths.map(PathBuf::from)[..], &games, &[tool]].concat()
}
