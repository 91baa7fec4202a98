//! Copies Rust source files into one text. Some places in the code must change while
//! we copy. An [`Action`] describes each change.
//!
//! A program and its library are two crates, and `crate::` has a different meaning in each crate.
//! So each crate becomes a module of the bundle, and `crate::x` becomes `crate::program::x` or
//! `crate::library::x`. In this way the names of the two crates cannot clash.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail, ensure, Context, Result};
use syn::spanned::Spanned;

use super::actions::{self, Action, CodeFact, CrateSettings, LIBRARY_MODULE};
use crate::bundle::join::declarations::bracket_change;
use crate::bundle::join::joined_text::{line_number, place, place_of_token, JoinedText};
use crate::solution::code;

const MAX_OPEN_BRACKETS: i32 = 100;

/// A function that takes a path, such as `src/lib.rs`, and returns the text of that source file.
pub type SourceReader<'a> = &'a dyn Fn(&Path) -> Option<String>;

/// The library crate that belongs to the same Cargo project as the program.
pub struct Library {
    pub name: String,
    /// The library's first file, usually `src/lib.rs`.
    pub root_file: PathBuf,
    /// Whether other programs use the library too. If they do, we copy only the modules of the
    /// library that this program needs.
    pub is_shared_with_other_programs: bool,
}

/// The copied code of a crate, or of a part of a crate.
#[derive(Default)]
struct JoinedCode {
    code: JoinedText,
    /// What we learned about the code while we copied it, such as the words that it contains.
    facts: BTreeSet<CodeFact>,
}

/// Joins the file `main`, its modules and the library (if there is one) into one text.
pub fn join_program_and_library<'a>(
    read_source: SourceReader<'a>,
    main: &Path,
    library: Option<&'a Library>,
) -> Result<JoinedText> {
    let open = |root: &Path, settings| {
        RustFile::parse(read_source, root, root.parent().unwrap_or(root), settings)
    };
    let alone = CrateSettings::default();
    let Some(library) = library else {
        return Ok(open(main, alone)?.copy_with_all_modules()?.code);
    };
    let main = open(
        main,
        CrateSettings {
            module_name: Some("program"),
            library_name: Some(&library.name),
            ..alone
        },
    )?;
    let program = main.copy_with_all_modules()?;
    let needs_macro_use = program.facts.contains(&CodeFact::ImportsAllMacros);
    let root = open(
        &library.root_file,
        CrateSettings {
            module_name: Some(LIBRARY_MODULE),
            needs_macro_use,
            ..alone
        },
    )?;
    let used = if library.is_shared_with_other_programs {
        root.copy_with_needed_modules(&program)?
    } else {
        root.copy_with_all_modules()?
    };

    let end = "\npub fn run_main() -> impl std::process::Termination {\n    main()\n}\n}\n\n\
        fn main() -> impl std::process::Termination {\n    program::run_main()\n}\n\n";
    let program = wrap_in_module("mod program {\n", program, end);
    let attribute = if needs_macro_use {
        "#[macro_use]\n"
    } else {
        ""
    };
    let start =
        format!("{attribute}#[allow(dead_code, unused_imports)]\nmod {LIBRARY_MODULE} {{\n");
    let used = wrap_in_module(&start, used, "}\n");

    // Usually the program comes first, because a reader wants to see the main function first. But a
    // macro from `#[macro_use]` must be defined before it is used. So if the program imports macros
    // in that way, the library comes first.
    let (mut first, second) = if needs_macro_use {
        (used, program)
    } else {
        (program, used)
    };
    first.append(second);
    Ok(first)
}

/// Puts a crate's code inside a module. `start` and `end` open and close the module.
///
/// Rust puts each `#[macro_export]` macro at the top level of the joined file, outside our module.
/// So we add a `use` line for each such macro, and `crate::library::my_macro!` still works.
fn wrap_in_module(start: &str, inside: JoinedCode, end: &str) -> JoinedText {
    let mut module = JoinedText::default();
    module.push_own(start);
    module.append(inside.code);
    for fact in &inside.facts {
        if let CodeFact::ExportsMacro(name) = fact {
            module.push_own(&format!(
                "#[allow(unused_imports)]\npub use crate::{name};\n"
            ));
        }
    }
    module.push_own(end);
    module
}

/// Whether the joined file needs this item of the library. A module is needed if its name appears
/// in the code that we have already copied. Every item that is not a module is needed.
fn is_item_needed(item: &syn::Item, facts: &BTreeSet<CodeFact>) -> bool {
    let syn::Item::Mod(module) = item else {
        return true;
    };
    // Code can use a macro without naming its module, so a `#[macro_use]` module is always needed.
    actions::has_attribute(&module.attrs, "macro_use")
        || facts.contains(&CodeFact::ContainsWord(module.ident.to_string()))
}

struct RustFile<'a> {
    read_source: SourceReader<'a>,
    settings: CrateSettings<'a>,
    path: PathBuf,
    text: String,
    syntax_tree: syn::File,
    actions: Vec<(Range<usize>, Action)>,
}

impl<'a> RustFile<'a> {
    /// Reads and parses the file at `path`. `folder` contains the files of the modules that this
    /// file declares.
    fn parse(
        read_source: SourceReader<'a>,
        path: &Path,
        folder: &Path,
        settings: CrateSettings<'a>,
    ) -> Result<Self> {
        let text = read_source(path)
            .with_context(|| format!("{} is missing, or not UTF-8", path.display()))?;
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
        let text = format!("{}\n", text.trim_end());
        ensure_brackets_are_shallow(path, &text)?;
        let syntax_tree: syn::File = syn::parse_str(&text)
            .map_err(|error| anyhow!("{}: {error}", place(path, error.span().start().line)))?;
        let actions = actions::find_actions(&syntax_tree, &text, folder, settings);
        Ok(RustFile {
            read_source,
            settings,
            path: path.into(),
            text,
            syntax_tree,
            actions,
        })
    }

    fn copy_with_all_modules(&self) -> Result<JoinedCode> {
        let mut bundle = JoinedCode::default();
        self.copy_range_with_actions(0..self.text.len(), &mut bundle)?;
        Ok(bundle)
    }

    /// Returns this library's code, with only the modules that `program` needs. If the program
    /// contains the name of module `a`, and `a` contains the name of module `b`, then both modules
    /// are needed.
    fn copy_with_needed_modules(&self, program: &JoinedCode) -> Result<JoinedCode> {
        let items = self
            .syntax_tree
            .items
            .iter()
            .filter(|item| !actions::is_test_code(item));
        let mut waiting: Vec<&syn::Item> = items.collect();
        let (mut facts, mut parts) = (program.facts.clone(), BTreeMap::new());
        while let Some(at) = waiting.iter().position(|item| is_item_needed(item, &facts)) {
            let (range, mut part) = (
                waiting.remove(at).span().byte_range(),
                JoinedCode::default(),
            );
            self.copy_range_with_actions(range.clone(), &mut part)?;
            self.push_piece("\n\n", range.end, &mut part);
            facts.extend(part.facts);
            parts.insert(range.start, part.code);
        }
        facts.retain(|fact| !program.facts.contains(fact));
        let mut code = JoinedText::default();
        parts.into_values().for_each(|part| code.append(part));
        Ok(JoinedCode { code, facts })
    }

    /// Copies a range of this file's bytes to the end of `bundle`, and does the actions that belong
    /// to that range.
    fn copy_range_with_actions(&self, range: Range<usize>, bundle: &mut JoinedCode) -> Result<()> {
        let mut copied_to = range.start;
        for (place, action) in &self.actions {
            // Skip an action if it is outside `range`, or inside code that we have already
            // replaced.
            if !(copied_to..range.end).contains(&place.start) {
                continue;
            }
            if let Action::RecordFact(fact) = action {
                bundle.facts.insert(fact.clone());
                continue;
            }
            self.push_piece(&self.text[copied_to..place.start], copied_to, bundle);
            copied_to = place.end;
            match action {
                Action::ReplaceWithText(text) => self.push_piece(text, place.start, bundle),
                Action::InsertModuleFile(folder) => {
                    self.insert_module_file(folder, place.start, bundle)?
                }
                Action::RecordFact(_) => {}
                Action::ReportError(reason) => {
                    bail!("{}: {reason}", self.file_and_line(place.start))
                }
            }
        }
        self.push_piece(&self.text[copied_to..range.end], copied_to, bundle);
        Ok(())
    }

    /// Adds the code of a module's file to `bundle`, between braces. We do not indent the code,
    /// because that would add spaces inside any string that has several lines.
    fn insert_module_file(
        &self,
        folder: &Path,
        offset: usize,
        bundle: &mut JoinedCode,
    ) -> Result<()> {
        let mut paths = [folder.with_extension("rs"), folder.join("mod.rs")].into_iter();
        let Some(path) = paths.find(|path| (self.read_source)(path).is_some()) else {
            bail!(
                "{}: this module has no file; add {}.rs",
                self.file_and_line(offset),
                folder.display()
            );
        };
        let module = RustFile::parse(self.read_source, &path, folder, self.settings)?;
        self.push_piece(" {\n", offset, bundle);
        module.copy_range_with_actions(0..module.text.len(), bundle)?;
        self.push_piece("}", offset, bundle);
        Ok(())
    }

    /// Adds `text` to the end of `bundle`. `offset` is the text's position in this file.
    fn push_piece(&self, text: &str, offset: usize, bundle: &mut JoinedCode) {
        bundle
            .code
            .push_copied(text, &self.path, line_number(&self.text, offset));
    }

    fn file_and_line(&self, offset: usize) -> String {
        place(&self.path, line_number(&self.text, offset))
    }
}

/// The parser calls itself for each open bracket, so too many of them would overflow our stack.
fn ensure_brackets_are_shallow(path: &Path, text: &str) -> Result<()> {
    let mut depth = 0;
    for token in code::tokens(text) {
        depth += bracket_change(token);
        ensure!(
            depth <= MAX_OPEN_BRACKETS,
            "{}: more than {MAX_OPEN_BRACKETS} brackets are open here, which is too many to \
            bundle; give some of the inner parts names",
            place_of_token(path, text, token)
        );
    }
    Ok(())
}
