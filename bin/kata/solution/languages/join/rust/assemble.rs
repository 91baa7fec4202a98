//! Copies Rust source files into one text, the *bundle*. While copying, it makes the change that
//! each [`Mark`] describes.
//!
//! A program and its library are two crates, and `crate::` has a different meaning in each crate.
//! So each crate becomes a module of the bundle, and `crate::x` becomes `crate::program::x` or
//! `crate::library::x`. In this way the names of the two crates cannot clash.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail, Context, Result};
use syn::spanned::Spanned;

use super::marks::{self, CrateSettings, Fact, Mark, LIBRARY_MODULE};

/// Gives the text of a source file, such as `src/lib.rs`.
pub type ReadSource<'a> = &'a dyn Fn(&Path) -> Option<String>;

pub struct Library {
    pub name: String,
    pub root: PathBuf,
    /// Whether other programs use the library too. If so, the bundle leaves out the modules that
    /// this program never mentions.
    pub is_shared: bool,
}

/// The joined code of a whole program, or of a part of a program.
#[derive(Default)]
pub struct Assembly {
    pieces: Vec<Piece>,
    facts: BTreeSet<Fact>,
}

/// A piece of the joined code, with the file and the line that it came from.
struct Piece {
    text: String,
    file: PathBuf,
    line: usize,
}

impl Assembly {
    pub fn text(&self) -> String {
        self.pieces
            .iter()
            .map(|piece| piece.text.as_str())
            .collect()
    }

    pub fn has_new_seed(&self) -> bool {
        self.facts.contains(&Fact::HasSeed)
    }

    /// Returns the file and line that a line of the joined code came from, such as `src/rng.rs:12`.
    pub fn origin(&self, line: usize) -> Option<String> {
        let mut start = 1;
        for piece in &self.pieces {
            let breaks = piece.text.matches('\n').count();
            if line < start + breaks {
                return Some(file_and_line(
                    &piece.file,
                    piece.line + line.saturating_sub(start),
                ));
            }
            start += breaks;
        }
        None
    }
}

pub fn assemble<'a>(
    sources: ReadSource<'a>,
    main: &Path,
    library: Option<&'a Library>,
    seed: Option<i64>,
) -> Result<Assembly> {
    let open = |root: &Path, settings| {
        RustFile::parse(sources, root, root.parent().unwrap_or(root), settings)
    };
    let alone = CrateSettings {
        seed,
        ..CrateSettings::default()
    };
    let Some(library) = library else {
        return open(main, alone)?.assemble_whole_file();
    };
    let main = open(
        main,
        CrateSettings {
            module: Some("program"),
            library: Some(&library.name),
            ..alone
        },
    )?;
    let program = main.assemble_whole_file()?;
    let shares_macros = program.facts.contains(&Fact::WantsAllMacros);
    let root = open(
        &library.root,
        CrateSettings {
            module: Some(LIBRARY_MODULE),
            shares_macros,
            ..alone
        },
    )?;
    let used = if library.is_shared {
        root.assemble_needed_modules(&program)?
    } else {
        root.assemble_whole_file()?
    };

    let end = "\npub fn run_main() -> impl std::process::Termination {\n    main()\n}\n}\n\n\
        fn main() -> impl std::process::Termination {\n    program::run_main()\n}\n\n";
    let program = main.wrap_in_module("mod program {\n", program, end);
    let attribute = if shares_macros { "#[macro_use]\n" } else { "" };
    let start =
        format!("{attribute}#[allow(dead_code, unused_imports)]\nmod {LIBRARY_MODULE} {{\n");
    let used = root.wrap_in_module(&start, used, "}\n");

    // A reader wants to see the main function first. But a macro from `#[macro_use]` must be
    // defined before it is used, and then the library comes first.
    let (mut first, mut second) = if shares_macros {
        (used, program)
    } else {
        (program, used)
    };
    first.pieces.append(&mut second.pieces);
    first.facts.append(&mut second.facts);
    Ok(first)
}

fn is_needed(item: &syn::Item, facts: &BTreeSet<Fact>) -> bool {
    let syn::Item::Mod(module) = item else {
        return true;
    };
    // Code can use a macro without naming its module, so a `#[macro_use]` module is always needed.
    marks::has_attribute(&module.attrs, "macro_use")
        || facts.contains(&Fact::Mentions(module.ident.to_string()))
}

struct RustFile<'a> {
    sources: ReadSource<'a>,
    settings: CrateSettings<'a>,
    path: PathBuf,
    text: String,
    syntax: syn::File,
    marks: Vec<(Range<usize>, Mark)>,
}

impl<'a> RustFile<'a> {
    /// Reads and parses the file at `path`. `folder` contains the files of the modules that this
    /// file declares.
    fn parse(
        sources: ReadSource<'a>,
        path: &Path,
        folder: &Path,
        settings: CrateSettings<'a>,
    ) -> Result<Self> {
        let text = sources(path)
            .with_context(|| format!("{} is missing, or not UTF-8", path.display()))?;
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
        let text = format!("{}\n", text.trim_end());
        let syntax: syn::File = syn::parse_str(&text).map_err(|error| {
            anyhow!(
                "{}: {error}",
                file_and_line(path, error.span().start().line)
            )
        })?;
        let marks = marks::find(&syntax, &text, folder, settings);
        Ok(RustFile {
            sources,
            settings,
            path: path.into(),
            text,
            syntax,
            marks,
        })
    }

    fn assemble_whole_file(&self) -> Result<Assembly> {
        let mut bundle = Assembly::default();
        self.copy_range(0..self.text.len(), &mut bundle)?;
        Ok(bundle)
    }

    /// Returns this library's code with only the modules that are needed: those that the program
    /// `user` mentions, the modules that those modules mention, and so on.
    fn assemble_needed_modules(&self, user: &Assembly) -> Result<Assembly> {
        let items = self
            .syntax
            .items
            .iter()
            .filter(|item| !marks::is_test_code(item));
        let mut waiting: Vec<&syn::Item> = items.collect();
        let (mut facts, mut parts) = (user.facts.clone(), BTreeMap::new());
        while let Some(at) = waiting.iter().position(|item| is_needed(item, &facts)) {
            let (range, mut part) = (waiting.remove(at).span().byte_range(), Assembly::default());
            self.copy_range(range.clone(), &mut part)?;
            self.push_piece("\n\n", range.end, &mut part);
            facts.extend(part.facts);
            parts.insert(range.start, part.pieces);
        }
        facts.retain(|fact| !user.facts.contains(fact));
        Ok(Assembly {
            pieces: parts.into_values().flatten().collect(),
            facts,
        })
    }

    /// Puts a crate's code inside a module. Rust moves each `#[macro_export]` macro to the top
    /// level of the joined file, so we add a `use` line for each such macro.
    fn wrap_in_module(&self, start: &str, mut inside: Assembly, end: &str) -> Assembly {
        let mut bundle = Assembly::default();
        self.push_piece(start, 0, &mut bundle);
        bundle.pieces.append(&mut inside.pieces);
        for fact in &inside.facts {
            if let Fact::ExportsMacro(name) = fact {
                self.push_piece(
                    &format!("#[allow(unused_imports)]\npub use crate::{name};\n"),
                    0,
                    &mut bundle,
                );
            }
        }
        self.push_piece(end, 0, &mut bundle);
        Assembly {
            facts: inside.facts,
            ..bundle
        }
    }

    fn copy_range(&self, range: Range<usize>, bundle: &mut Assembly) -> Result<()> {
        let mut copied_to = range.start;
        for (marked, mark) in &self.marks {
            // Skip a change if it is outside `range`, or inside code that we have already replaced.
            if !(copied_to..range.end).contains(&marked.start) {
                continue;
            }
            if let Mark::Fact(fact) = mark {
                bundle.facts.insert(fact.clone());
                continue;
            }
            self.push_piece(&self.text[copied_to..marked.start], copied_to, bundle);
            copied_to = marked.end;
            match mark {
                Mark::Replace(text) => self.push_piece(text, marked.start, bundle),
                Mark::Inline(folder) => self.inline_module(folder, marked.start, bundle)?,
                Mark::Fact(_) => {}
                Mark::Refuse(reason) => bail!("{}: {reason}", self.file_and_line(marked.start)),
            }
        }
        self.push_piece(&self.text[copied_to..range.end], copied_to, bundle);
        Ok(())
    }

    /// Adds the code of a module's file, between braces. We do not indent the code, because that
    /// would change strings that have several lines.
    fn inline_module(&self, folder: &Path, offset: usize, bundle: &mut Assembly) -> Result<()> {
        let mut paths = [folder.with_extension("rs"), folder.join("mod.rs")].into_iter();
        let Some(path) = paths.find(|path| (self.sources)(path).is_some()) else {
            bail!(
                "{}: this module has no file; add {}.rs",
                self.file_and_line(offset),
                folder.display()
            );
        };
        let module = RustFile::parse(self.sources, &path, folder, self.settings)?;
        self.push_piece(" {\n", offset, bundle);
        module.copy_range(0..module.text.len(), bundle)?;
        self.push_piece("}", offset, bundle);
        Ok(())
    }

    fn push_piece(&self, text: &str, offset: usize, bundle: &mut Assembly) {
        bundle.pieces.push(Piece {
            text: text.into(),
            file: self.path.clone(),
            line: self.line_number_at(offset),
        });
    }

    fn line_number_at(&self, offset: usize) -> usize {
        1 + self.text[..offset].matches('\n').count()
    }

    fn file_and_line(&self, offset: usize) -> String {
        file_and_line(&self.path, self.line_number_at(offset))
    }
}

fn file_and_line(file: &Path, line: usize) -> String {
    format!("{}:{line}", file.display()).replace('\\', "/")
}
