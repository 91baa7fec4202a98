//! Keeps a macro away from the source files that could not see it before they were joined.
//!
//! Suppose that only `a.c` includes a header with `#define DEBUG`, and `z.c` has `#ifdef DEBUG`. We
//! then write `#undef DEBUG` after `a.c`. If a later source file includes the header too, it gets
//! the header's directives again, without the header's code.

use std::collections::BTreeSet;
use std::path::Path;

use super::c_names::{CProgram, Unit};
use crate::solution::languages::c::included_headers;
use crate::solution::project::Project;

/// Programs often define these again. An `#undef` would take away the system's definition too.
const SYSTEM_MACROS: [&str; 7] = ["NULL", "EOF", "bool", "true", "false", "M_PI", "INT_MAX"];

pub struct MacroScopes<'a> {
    program: &'a CProgram<'a>,
    /// The headers whose directives each source file must read again.
    pub headers_to_repeat: BTreeSet<&'a Path>,
}

impl<'a> MacroScopes<'a> {
    pub fn find(project: &Project, program: &'a CProgram<'a>) -> Self {
        // A macro is contested if a unit has its name, but lacks a file that defines it.
        let mut contested = BTreeSet::new();
        for unit in program.units {
            let words = BTreeSet::from_iter(unit.files().flat_map(|it| program.words(it)));
            let others = program
                .files
                .iter()
                .filter(|(path, _)| !unit.has_file(path));
            let macros = others.flat_map(|(_, file)| file.macro_names());
            contested.extend(macros.filter(|name| words.contains(name)));
        }
        let has_a_contested_macro = |path: &Path| {
            let directives = &program.files[path].directives;
            directives
                .iter()
                .flat_map(|it| &it.tokens)
                .any(|word| contested.contains(word))
        };
        let must_be_repeated = |header: &&Path| {
            let inner = included_headers(project, header);
            has_a_contested_macro(header) || inner.into_iter().any(has_a_contested_macro)
        };
        let headers = program.units.iter().flat_map(|unit| unit.headers.clone());
        MacroScopes {
            program,
            headers_to_repeat: headers.filter(must_be_repeated).collect(),
        }
    }

    /// Returns the `#undef` lines that end the macros of one source file.
    pub fn lines_after(&self, unit: &Unit<'_>) -> String {
        let files = unit
            .files()
            .filter(|it| *it == unit.source || self.headers_to_repeat.contains(it));
        let mut names =
            BTreeSet::from_iter(files.flat_map(|it| self.program.files[it].macro_names()));
        names.retain(|name| !SYSTEM_MACROS.contains(name) && !is_a_feature_macro(name));
        names
            .iter()
            .map(|name| format!("#undef {name}\n"))
            .collect()
    }
}

/// Returns the lines that must come before the first `#include`. A *feature macro*, such as
/// `_GNU_SOURCE`, asks the system's headers for more functions, and has no effect after them.
pub fn feature_macros(program: &CProgram<'_>) -> String {
    let mut lines = BTreeSet::new();
    for directive in program.files.values().flat_map(|file| &file.directives) {
        match directive.tokens[..] {
            ["define", name, ref value @ ..] if is_a_feature_macro(name) => {
                let value = value.concat();
                lines.insert(format!("#ifndef {name}\n#define {name} {value}\n#endif\n"));
                // Some feature macros also hide the usual functions, which other files may need.
                lines.insert("#define _DEFAULT_SOURCE 1\n".into());
            }
            _ => {}
        }
    }
    String::from_iter(lines)
}

fn is_a_feature_macro(name: &str) -> bool {
    name.starts_with('_') && name.ends_with("_SOURCE") || name == "_USE_MATH_DEFINES"
}
