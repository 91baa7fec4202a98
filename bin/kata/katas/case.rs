//! One test case. Built-in cases, cases from a user's folder and generated cases all use the type
//! [`Case`].

use std::path::PathBuf;

use crate::files::{Content, Files};
use crate::generators::PlayedGame;

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    /// The number of the step (the part of the task) that this case tests. The first step is 1.
    pub step: usize,
    /// The command-line arguments for the program.
    pub args: Vec<String>,
    pub input: Content,
    /// The output that a right program prints.
    pub answer: Content,
    /// The files that we put in the program's working folder before the program starts.
    pub files_before: Files,
    /// The files that the program's working folder must contain after the program ends.
    pub files_after: Files,
}

impl Case {
    pub fn from_played_game(played: PlayedGame, step: usize) -> Case {
        let to_content = |(path, bytes): (PathBuf, Vec<u8>)| (path, Content::new(bytes));
        Case {
            name: String::new(),
            step,
            args: played.args,
            input: Content::new(played.input),
            answer: Content::new(played.output),
            files_before: played.files_before.into_iter().map(to_content).collect(),
            files_after: played.files_after.into_iter().map(to_content).collect(),
        }
    }

    /// Returns the files that store this case on the disk, such as `NAME.in` and `NAME.ans`.
    pub fn to_files(&self) -> Files {
        let path = |extension| PathBuf::from(format!("{}.{extension}", self.name));
        let mut files = Files::new();
        files.insert(path("in"), self.input.clone());
        files.insert(path("ans"), self.answer.clone());
        if !self.args.is_empty() {
            files.insert(path("args"), Content::new(self.args.join(" ") + "\n"));
        }
        for (folder, inside) in [("before", &self.files_before), ("after", &self.files_after)] {
            for (file, content) in inside {
                files.insert(path(folder).join(file), content.clone());
            }
        }
        files
    }

    /// Whether the case tests something that the assignment does not ask for.
    pub fn is_extra(&self) -> bool {
        self.name.starts_with("extra-")
    }

    /// Whether the case's input and answer must be hidden from students.
    pub fn is_secret(&self) -> bool {
        is_a_secret_name(&self.name)
    }
}

/// Whether a case with this name is secret: its file name starts with `secret-`, or it is in a
/// folder named `secret`.
pub fn is_a_secret_name(name: &str) -> bool {
    let name = name.to_lowercase();
    let (folders, file) = name.rsplit_once('/').unwrap_or(("", &name));
    file.starts_with("secret-") || folders.split('/').any(|folder| folder == "secret")
}
