//! The languages. To add one, add a row to this table and a starter to `starters/`.

mod c;
pub mod features;
mod java;
pub mod join;
mod old_landlock;
pub mod rust;
mod scripts;
mod toolchain;

use std::path::{Path, PathBuf};

use anyhow::Result;

use self::features::Feature;
use self::join::request::{JoinRequest, Joined};
use super::project::{BuildContext, Built, Profile};
use crate::files::listing;
use crate::process::{Launch, Limits, Runner};

pub struct Language {
    pub name: &'static str,
    /// The first is the usual one. It is also the language's name in `kata new --lang`.
    pub extensions: &'static [&'static str],
    /// The extensions of other files that its sources need, such as headers.
    pub companions: &'static [&'static str],
    /// Whether a program could start in a source.
    pub has_main: fn(&str) -> bool,
    /// Finds the real compiler or interpreter, behind any wrapper.
    pub find_tool: fn(&Runner) -> Result<PathBuf>,
    pub build: fn(&BuildContext<'_>, Profile) -> Result<Built>,
    pub launch: fn(&BuildContext<'_>, Limits) -> Result<Launch>,
    /// Puts all the files of a program into one file.
    pub join: fn(&JoinRequest<'_>) -> Result<Joined>,
    /// What starts a comment that ends with its line.
    pub line_comment: &'static str,
    /// A program that is surely right. If it fails too, the toolchain is to blame.
    pub empty_program: &'static str,
    /// Whether a source runs from its first line, so that it needs no main function.
    pub is_a_script: bool,
    /// The features that an old compiler lacks.
    pub new_features: &'static [Feature],
    pub debugger: Option<Debugger>,
}

#[derive(Clone, Copy)]
pub enum Debugger {
    Gdb,
    Jdb,
}

pub const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    companions: &[],
    has_main: rust::has_main,
    find_tool: toolchain::rustc,
    build: rust::build,
    launch: native,
    join: join::rust::program::join,
    line_comment: "//",
    empty_program: "fn main() {}",
    is_a_script: false,
    new_features: features::RUST,
    debugger: Some(Debugger::Gdb),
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
        join: join::python::join,
        line_comment: "#",
        empty_program: "print()",
        is_a_script: true,
        new_features: features::PYTHON,
        debugger: None,
    },
    Language {
        name: "Java",
        extensions: &["java"],
        companions: &[],
        has_main: java::has_main,
        find_tool: toolchain::javac,
        build: java::build,
        launch: java::launch,
        join: join::java::join,
        line_comment: "//",
        empty_program: "class Main { public static void main(String[] args) {} }",
        is_a_script: false,
        new_features: features::JAVA,
        debugger: Some(Debugger::Jdb),
    },
    Language {
        name: "C",
        extensions: &["c"],
        companions: &["h"],
        has_main: c::has_main,
        find_tool: |_| toolchain::first_of(&["cc", "gcc", "clang"]),
        build: c::build_c,
        launch: native,
        join: join::c::join,
        line_comment: "//",
        empty_program: "#include <stdio.h>\nint main(void) { return 0; }",
        is_a_script: false,
        new_features: features::C,
        debugger: Some(Debugger::Gdb),
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++"],
        companions: &["h", "hpp", "hh", "hxx", "c"],
        has_main: c::has_main,
        find_tool: |_| toolchain::first_of(&["c++", "g++", "clang++"]),
        build: c::build_cpp,
        launch: native,
        join: join::c::join,
        line_comment: "//",
        empty_program: "#include <cstdio>\nint main() {}",
        is_a_script: false,
        new_features: features::CPP,
        debugger: Some(Debugger::Gdb),
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "mjs", "cjs"],
        companions: &["json"],
        has_main: scripts::does_something,
        find_tool: toolchain::node,
        build: scripts::check_node,
        launch: scripts::node,
        join: join::javascript::join,
        line_comment: "//",
        empty_program: "console.log()",
        is_a_script: true,
        new_features: features::JAVASCRIPT,
        debugger: None,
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
