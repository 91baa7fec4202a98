//! A kata's own cases, a user's folder and generated inputs all become the same [`Case`].

use std::path::PathBuf;

use crate::files::{Content, Files};
use crate::generators::Played;

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    /// The number of its step, from 1.
    pub step: usize,
    pub args: Vec<String>,
    pub input: Content,
    pub answer: Content,
    /// What the working folder holds before the run.
    pub before: Files,
    /// What it must hold afterwards.
    pub after: Files,
}

impl Case {
    pub fn generated(played: Played, step: usize) -> Case {
        let held = |(path, bytes): (PathBuf, Vec<u8>)| (path, Content::new(bytes));
        Case {
            name: String::new(),
            step,
            args: played.args,
            input: Content::new(played.input),
            answer: Content::new(played.output),
            before: played.before.into_iter().map(held).collect(),
            after: played.after.into_iter().map(held).collect(),
        }
    }

    /// The files that a folder of cases holds for this one.
    pub fn to_files(&self) -> Files {
        let path = |extension| PathBuf::from(format!("{}.{extension}", self.name));
        let mut files = Files::new();
        files.insert(path("in"), self.input.clone());
        files.insert(path("ans"), self.answer.clone());
        if !self.args.is_empty() {
            files.insert(path("args"), Content::new(self.args.join(" ") + "\n"));
        }
        for (folder, inside) in [("before", &self.before), ("after", &self.after)] {
            for (file, content) in inside {
                files.insert(path(folder).join(file), content.clone());
            }
        }
        files
    }

    /// Whether it tests something that the assignment does not ask for.
    pub fn is_extra(&self) -> bool {
        self.name.starts_with("extra-")
    }

    /// Whether students may never see its input or its answer.
    pub fn is_secret(&self) -> bool {
        is_a_secret_name(&self.name)
    }
}

/// Whether a case of this name is called `secret-...`, or is in a folder `secret/`.
pub fn is_a_secret_name(name: &str) -> bool {
    let name = name.to_lowercase();
    let (folders, file) = name.rsplit_once('/').unwrap_or(("", &name));
    file.starts_with("secret-") || folders.split('/').any(|folder| folder == "secret")
}
