//! Copies the source files into one text, and applies each [`Mark`] while copying.
//!
//! A program and its library are two crates, and `crate::` has a different meaning in each. So each
//! crate becomes a module of the bundle, and `crate::x` becomes `crate::program::x` or
//! `crate::library::x`. In this way the names of the two crates cannot clash.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail, Context, Result};
use syn::spanned::Spanned;

use super::marks::{self, CrateSettings, Fact, Mark, LIBRARY};

/// Gives the text of a source file, such as `src/lib.rs`.
pub type ReadSource<'a> = &'a dyn Fn(&Path) -> Option<String>;

pub struct Library {
    pub name: String,
    pub root: PathBuf,
    /// Whether other programs use the library too. If so, the bundle leaves out the modules that
    /// this program never mentions.
    pub is_shared: bool,
}

/// A bundle, or a part of one.
#[derive(Default)]
pub struct Assembly {
    pieces: Vec<Piece>,
    facts: BTreeSet<Fact>,
}

/// Some text, and the line of the source where it starts.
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

    /// Where a line of the bundle came from, as `src/rng.rs:12`.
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
        return open(main, alone)?.whole();
    };
    let main = open(
        main,
        CrateSettings {
            module: Some("program"),
            library: Some(&library.name),
            ..alone
        },
    )?;
    let program = main.whole()?;
    let shares_macros = program.facts.contains(&Fact::WantsAllMacros);
    let root = open(
        &library.root,
        CrateSettings {
            module: Some(LIBRARY),
            shares_macros,
            ..alone
        },
    )?;
    let used = if library.is_shared {
        root.as_used_by(&program)?
    } else {
        root.whole()?
    };

    let end = "\npub fn run_main() -> impl std::process::Termination {\n    main()\n}\n}\n\n\
        fn main() -> impl std::process::Termination {\n    program::run_main()\n}\n\n";
    let program = main.as_module("mod program {\n", program, end);
    let attribute = if shares_macros { "#[macro_use]\n" } else { "" };
    let start = format!("{attribute}#[allow(dead_code, unused_imports)]\nmod {LIBRARY} {{\n");
    let used = root.as_module(&start, used, "}\n");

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
    /// `folder` is where the files of this file's modules are.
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

    fn whole(&self) -> Result<Assembly> {
        let mut bundle = Assembly::default();
        self.copy(0..self.text.len(), &mut bundle)?;
        Ok(bundle)
    }

    /// Copies only the modules that `user` mentions, the modules that those modules mention, and so
    /// on.
    fn as_used_by(&self, user: &Assembly) -> Result<Assembly> {
        let items = self
            .syntax
            .items
            .iter()
            .filter(|item| !marks::is_test_code(item));
        let mut waiting: Vec<&syn::Item> = items.collect();
        let (mut facts, mut parts) = (user.facts.clone(), BTreeMap::new());
        while let Some(at) = waiting.iter().position(|item| is_needed(item, &facts)) {
            let (range, mut part) = (waiting.remove(at).span().byte_range(), Assembly::default());
            self.copy(range.clone(), &mut part)?;
            self.push("\n\n", range.end, &mut part);
            facts.extend(part.facts);
            parts.insert(range.start, part.pieces);
        }
        facts.retain(|fact| !user.facts.contains(fact));
        Ok(Assembly {
            pieces: parts.into_values().flatten().collect(),
            facts,
        })
    }

    /// Wraps a crate's code in a module. Rust puts each `#[macro_export]` macro at the top level of
    /// the bundle, so the module imports its macros from there.
    fn as_module(&self, start: &str, mut inside: Assembly, end: &str) -> Assembly {
        let mut bundle = Assembly::default();
        self.push(start, 0, &mut bundle);
        bundle.pieces.append(&mut inside.pieces);
        for fact in &inside.facts {
            if let Fact::ExportsMacro(name) = fact {
                self.push(
                    &format!("#[allow(unused_imports)]\npub use crate::{name};\n"),
                    0,
                    &mut bundle,
                );
            }
        }
        self.push(end, 0, &mut bundle);
        Assembly {
            facts: inside.facts,
            ..bundle
        }
    }

    fn copy(&self, range: Range<usize>, bundle: &mut Assembly) -> Result<()> {
        let mut copied_to = range.start;
        for (marked, mark) in &self.marks {
            // Skip the marks outside `range`, and the marks inside code that was already replaced.
            if !(copied_to..range.end).contains(&marked.start) {
                continue;
            }
            if let Mark::Fact(fact) = mark {
                bundle.facts.insert(fact.clone());
                continue;
            }
            self.push(&self.text[copied_to..marked.start], copied_to, bundle);
            copied_to = marked.end;
            match mark {
                Mark::Replace(text) => self.push(text, marked.start, bundle),
                Mark::Inline(folder) => self.inline(folder, marked.start, bundle)?,
                Mark::Fact(_) => {}
                Mark::Refuse(reason) => bail!("{}: {reason}", self.file_and_line(marked.start)),
            }
        }
        self.push(&self.text[copied_to..range.end], copied_to, bundle);
        Ok(())
    }

    /// Puts a module's file in braces. The code is not indented, because that would change strings
    /// of several lines.
    fn inline(&self, folder: &Path, offset: usize, bundle: &mut Assembly) -> Result<()> {
        let mut paths = [folder.with_extension("rs"), folder.join("mod.rs")].into_iter();
        let Some(path) = paths.find(|path| (self.sources)(path).is_some()) else {
            bail!(
                "{}: this module has no file; add {}.rs",
                self.file_and_line(offset),
                folder.display()
            );
        };
        let module = RustFile::parse(self.sources, &path, folder, self.settings)?;
        self.push(" {\n", offset, bundle);
        module.copy(0..module.text.len(), bundle)?;
        self.push("}", offset, bundle);
        Ok(())
    }

    fn push(&self, text: &str, offset: usize, bundle: &mut Assembly) {
        bundle.pieces.push(Piece {
            text: text.into(),
            file: self.path.clone(),
            line: self.line(offset),
        });
    }

    fn line(&self, offset: usize) -> usize {
        1 + self.text[..offset].matches('\n').count()
    }

    fn file_and_line(&self, offset: usize) -> String {
        file_and_line(&self.path, self.line(offset))
    }
}

fn file_and_line(file: &Path, line: usize) -> String {
    format!("{}:{line}", file.display()).replace('\\', "/")
}
