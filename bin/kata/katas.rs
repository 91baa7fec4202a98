//! The katas that the tool carries inside it: one for each folder in `cases/`.

use std::path::Path;
use std::str::FromStr;

use include_dir::{include_dir, Dir, DirEntry};

use crate::cases::{Content, Files};
use crate::output;

static BIN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/bin");
static CASES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/cases");
static SRC: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src");

#[derive(Clone, Copy)]
pub struct Kata {
    pub name: &'static str,
    /// Markdown: a title, a line that sums it up, and then the rest.
    pub statement: &'static str,
    folder: &'static Dir<'static>,
}

impl Kata {
    /// Shortest statement first, which is the order to do them in.
    fn all() -> Vec<Kata> {
        let kata = |folder: &'static Dir<'static>| {
            let statement = CASES
                .get_file(folder.path().join("README.md"))?
                .contents_utf8()?;
            Some(Kata {
                name: folder.path().to_str()?,
                statement,
                folder,
            })
        };
        let mut katas: Vec<Kata> = CASES.dirs().filter_map(kata).collect();
        katas.sort_by_key(|kata| kata.statement.len());
        katas
    }

    pub fn title(&self) -> &'static str {
        self.statement
            .lines()
            .next()
            .unwrap_or_default()
            .trim_start_matches("# ")
    }

    fn summary(&self) -> &'static str {
        self.statement.lines().nth(2).unwrap_or_default()
    }

    /// Everything in the kata's folder.
    pub fn files(&self) -> Files {
        let mut files = Files::new();
        let mut entries: Vec<&DirEntry<'_>> = self.folder.entries().iter().collect();
        while let Some(entry) = entries.pop() {
            entries.extend(entry.children());
            if let (Some(file), Ok(path)) = (entry.as_file(), entry.path().strip_prefix(self.name))
            {
                files.insert(path.into(), Content::Held(file.contents().into()));
            }
        }
        files
    }
}

/// This is how clap turns an argument into a kata.
impl FromStr for Kata {
    type Err = String;

    fn from_str(name: &str) -> Result<Kata, String> {
        let katas = Kata::all();
        let names: Vec<&str> = katas.iter().map(|kata| kata.name).collect();
        let found = katas
            .into_iter()
            .find(|kata| kata.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| format!("the katas are {}", names.join(", ")))
    }
}

/// The source file at a path such as `src/lib.rs`.
pub fn source(path: &Path) -> Option<&'static str> {
    let in_folder =
        |name, folder: &'static Dir<'static>| folder.get_file(path.strip_prefix(name).ok()?);
    in_folder("src", &SRC)
        .or(in_folder("bin", &BIN))?
        .contents_utf8()
}

/// What `kata list` prints.
pub fn listing() -> String {
    let mut text = String::new();
    for kata in Kata::all() {
        text += &format!("{:<7} {}\n", kata.name, kata.summary());
    }
    text += "\n";
    for (purpose, words) in [
        ("Read a task:", "show priest"),
        ("Judge your solution:", "judge priest my_solution.py"),
        ("Find where it breaks:", "stress priest my_solution.py"),
        ("Get a file to submit:", "bundle priest -o priest.rs"),
        ("Set it for a class:", "export priest priest"),
    ] {
        text += &format!("{purpose:<22} {}\n", output::command(words.split(' ')));
    }
    text
}
