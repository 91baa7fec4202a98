//! The files that a student starts from.
//!
//! Each language has a template in `starters/`, which serves every kata. A kata may have a template
//! of its own instead, in `cases/KATA/starters/`. A template is source code with these markers:
//!
//! | Marker | Meaning |
//! |---|---|
//! | `{{kata}}` | The kata's name |
//! | `{{by hand}}` | The command that runs the program without this tool |
//! | `{{if NAME}}`, `{{else}}`, `{{end}}` | Keeps some lines only for one kata or one language |
//! | `{{if seeded}}` | Keeps some lines only if the kata takes a `--seed` |
//! | `{{if world}}` | Keeps some lines only if the kata has a `starters/world.txt` |
//! | `{{world:BEFORE\|AFTER}}` | Each line of that file, between two pieces of text |

use std::path::Path;

use anyhow::Result;
use include_dir::{include_dir, Dir};

use crate::files::{self, listing, Content, Files};

static STARTERS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/bin/kata/starters");
const GITIGNORE: &str = include_str!("../starters/gitignore.txt");
const BY_HAND: &str = include_str!("../starters/by-hand.txt");

/// The starter for one kata in one language.
pub struct Starter<'a> {
    pub kata: &'a str,
    /// Everything in the kata's folder.
    pub kata_files: &'a Files,
    pub is_seeded: bool,
    /// The language's usual extension, such as `py`.
    pub language: &'a str,
}

impl Starter<'_> {
    pub fn sources(&self) -> Result<Files> {
        let mut templates =
            files::inside(self.kata_files, &Path::new("starters").join(self.language));
        if templates.is_empty() {
            templates = files::inside(&files::embedded(&STARTERS), self.language.as_ref());
        }
        let by_hand = self.command_by_hand()?;
        let mut sources = Files::new();
        for (mut path, template) in templates {
            // `Cargo.toml` is stored as `Cargo.toml.txt`. If a folder had a real `Cargo.toml`,
            // Cargo would treat the folder as another package, and leave it out of this package.
            if listing::extension(&path) == "txt" {
                path.set_extension("");
            }
            let text = self.fill(&template.text()?.replace("{{by hand}}", &by_hand))?;
            sources.insert(path, Content::new(text));
        }
        Ok(sources)
    }

    pub fn gitignore(&self) -> Result<String> {
        self.fill(GITIGNORE)
    }

    /// A shell command that builds the program and runs it on the sample.
    pub fn command_by_hand(&self) -> Result<String> {
        Ok(Vec::from_iter(self.fill(BY_HAND)?.lines()).join(" "))
    }

    fn fill(&self, template: &str) -> Result<String> {
        let world = self.kata_files.get(Path::new("starters/world.txt"));
        let world = world.map(Content::text).transpose()?;
        let is_true = |condition: &str| match condition {
            "seeded" => self.is_seeded,
            "world" => world.is_some(),
            name => name == self.kata || name == self.language,
        };

        let mut text = String::new();
        // One entry for each `if` that has not ended yet: whether its lines are kept.
        let mut open_ifs: Vec<bool> = Vec::new();
        for line in template.replace("{{kata}}", self.kata).lines() {
            let (_, rest) = line.split_once("{{").unwrap_or_default();
            let (marker, _) = rest.rsplit_once("}}").unwrap_or_default();
            if let Some(condition) = marker.strip_prefix("if ") {
                open_ifs.push(is_true(condition));
            } else if marker == "else" {
                let was_kept = open_ifs.pop() == Some(true);
                open_ifs.push(!was_kept);
            } else if marker == "end" {
                open_ifs.pop();
            } else if open_ifs.contains(&false) {
                continue;
            } else if let Some(around) = marker.strip_prefix("world:") {
                let (before, after) = around.split_once('|').unwrap_or_default();
                let rows = world.iter().flat_map(|world| world.lines());
                text.extend(rows.map(|row| format!("{before}{row}{after}\n")));
            } else {
                text += &format!("{line}\n");
            }
        }
        Ok(text)
    }
}
