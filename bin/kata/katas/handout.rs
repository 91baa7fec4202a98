//! Makes the students' copy of an assignment that a teacher wrote.
//!
//! The built-in katas are inside the tool, but a teacher's own assignment is not. So `kata new`
//! copies the assignment into the student's folder. That folder then works on any computer.

use std::path::{Path, PathBuf};

use anyhow::{ensure, Result};

use super::case::Case;
use super::kata::Kata;
use crate::files::{Content, Files};

/// Returns the path of the assignment `name` inside a student's folder, such as `assignment/sums`.
pub fn assignment_folder(name: &str) -> PathBuf {
    Path::new("assignment").join(name)
}

/// Returns the case to show as the example. This is the case named `sample`, or else the first case
/// that is not secret.
pub fn sample_case(kata: &Kata) -> Option<Case> {
    let public = kata.cases.iter().filter(|case| !case.is_secret());
    let first = public.min_by_key(|case| case.name != "sample")?;
    Some(Case {
        name: "sample".to_string(),
        ..first.clone()
    })
}

pub use super::kata::safe_name;

/// Returns the files that students may see: the text of the task, `kata.toml`, and the cases that
/// are not secret. Each path is relative to a student's folder. Nothing else is copied, because the
/// teacher's folder may contain a solution too.
pub fn files_for_students(kata: &Kata) -> Result<Files> {
    let public: Vec<&Case> = kata.cases.iter().filter(|it| !it.is_secret()).collect();
    ensure!(
        public.iter().any(|case| !case.is_extra()),
        "{} has no case that students may see; add one, such as sample.in with sample.ans",
        kata.name_as_typed
    );
    let mut copy: Files = public.iter().flat_map(|case| case.to_files()).collect();
    if !kata.statement.is_empty() {
        copy.insert("README.md".into(), Content::new(&*kata.statement));
    }
    if let Some(settings) = kata.files.get(Path::new("kata.toml")) {
        let settings = settings_for_students(&settings.text()?, &kata.cases)?;
        copy.insert("kata.toml".into(), Content::new(settings));
    }
    let folder = assignment_folder(&kata.safe_name);
    let moved = |(path, content)| (folder.join(path), content);
    Ok(copy.into_iter().map(moved).collect())
}

/// Returns the text of `kata.toml` for the students, without the teacher's comments. In this text,
/// each step (each part of the task) lists the full names of its public cases. We cannot keep a
/// pattern such as `*`. It might match only secret cases, which students do not get, and a pattern
/// that matches no case is an error.
fn settings_for_students(settings: &str, cases: &[Case]) -> Result<String> {
    let mut settings: toml::Table = toml::from_str(settings)?;
    let steps = settings.get_mut("step").and_then(toml::Value::as_array_mut);
    let steps = steps.into_iter().flatten();
    for (number, step) in (1..).zip(steps.filter_map(toml::Value::as_table_mut)) {
        let (secret, public): (Vec<&Case>, Vec<&Case>) = cases
            .iter()
            .filter(|case| case.step == number)
            .partition(|case| case.is_secret());
        let mut names: Vec<&str> = public.iter().map(|case| case.name.as_str()).collect();
        if !secret.is_empty() {
            names.push("secret-*");
        }
        step.insert("cases".to_string(), names.into());
    }
    Ok(toml::to_string(&settings)?)
}
