//! The languages. Another one is a row here, and a starter in `starters/`.

mod c;
mod java;
pub mod rust;
mod scripts;
mod toolchain;

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::project::{BuildContext, Built};
use crate::files::listing;
use crate::process::{Launch, Limits, Runner};

pub struct Language {
    pub name: &'static str,
    /// The first is the usual one, and what `kata new --lang` calls the language.
    pub extensions: &'static [&'static str],
    /// Other files that belong to its sources.
    pub companions: &'static [&'static str],
    /// Whether a program could start in a source.
    pub has_main: fn(&str) -> bool,
    /// Finds the real compiler or interpreter, behind any wrapper.
    pub find_tool: fn(&Runner) -> Result<PathBuf>,
    pub build: fn(&BuildContext<'_>) -> Result<Built>,
    pub launch: fn(&BuildContext<'_>, Limits) -> Result<Launch>,
    /// A program that is surely right. If it fails too, the toolchain is to blame.
    pub canary: &'static str,
}

pub const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    companions: &[],
    has_main: rust::has_main,
    find_tool: toolchain::rustc,
    build: rust::build,
    launch: native,
    canary: "fn main() {}",
};

pub static LANGUAGES: [Language; 6] = [
    RUST,
    Language {
        name: "Python",
        extensions: &["py"],
        companions: &[],
        has_main: scripts::does_something,
        find_tool: toolchain::python,
        build: scripts::check_python,
        launch: scripts::python,
        canary: "print()",
    },
    Language {
        name: "Java",
        extensions: &["java"],
        companions: &[],
        has_main: java::has_main,
        find_tool: toolchain::javac,
        build: java::build,
        launch: java::launch,
        canary: "class Main { public static void main(String[] args) {} }",
    },
    Language {
        name: "C",
        extensions: &["c"],
        companions: &["h"],
        has_main: c::has_main,
        find_tool: |_| toolchain::first_of(&["cc", "gcc", "clang"]),
        build: c::build_c,
        launch: native,
        canary: "#include <stdio.h>\nint main(void) { return 0; }",
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++"],
        companions: &["h", "hpp", "hh", "hxx", "c"],
        has_main: c::has_main,
        find_tool: |_| toolchain::first_of(&["c++", "g++", "clang++"]),
        build: c::build_cpp,
        launch: native,
        canary: "#include <cstdio>\nint main() {}",
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "mjs", "cjs"],
        companions: &["json"],
        has_main: scripts::does_something,
        find_tool: toolchain::node,
        build: scripts::check_node,
        launch: scripts::node,
        canary: "console.log()",
    },
];

impl Language {
    pub fn of(path: &Path) -> Option<&'static Language> {
        let extension = listing::extension(path);
        LANGUAGES
            .iter()
            .find(|language| language.extensions.contains(&extension.as_str()))
    }

    /// Whether a file is one of its sources, or a companion.
    pub fn reads(&self, path: &Path) -> bool {
        let extension = listing::extension(path);
        self.extensions
            .iter()
            .chain(self.companions)
            .any(|known| *known == extension)
    }
}

fn native(context: &BuildContext<'_>, _: Limits) -> Result<Launch> {
    Ok(Launch::new(context.executable()))
}
