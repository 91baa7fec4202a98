//! Copies the sources into one text, acting on each [`Mark`] on the way.
//!
//! A main and its library are two crates, and each means itself by `crate::`. So each becomes a
//! module of the bundle, and paths are given that module's name. They then share no names, as
//! before.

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
    /// Whether other programs share it, so that the modules that this one never names can go.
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
                return Some(place(&piece.file, piece.line + line.saturating_sub(start)));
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
    let open = |root: &Path, setting| {
        RustFile::parse(sources, root, root.parent().unwrap_or(root), setting)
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

    // A reader wants the main first, but a macro that is not imported must come before its uses.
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
    // Macros are used without naming their module.
    marks::has_attribute(&module.attrs, "macro_use")
        || facts.contains(&Fact::Mentions(module.ident.to_string()))
}

struct RustFile<'a> {
    sources: ReadSource<'a>,
    setting: CrateSettings<'a>,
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
        setting: CrateSettings<'a>,
    ) -> Result<Self> {
        let text = sources(path)
            .with_context(|| format!("{} is missing, or not UTF-8", path.display()))?;
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
        let text = format!("{}\n", text.trim_end());
        let syntax: syn::File = syn::parse_str(&text)
            .map_err(|error| anyhow!("{}: {error}", place(path, error.span().start().line)))?;
        let marks = marks::find(&syntax, &text, folder, setting);
        Ok(RustFile {
            sources,
            setting,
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

    /// Only the modules that `user` mentions, those that they mention, and so on.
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

    /// Makes a module of a crate. Its exported macros land at the top of the bundle, so it takes
    /// them from there.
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
            // This also passes over the marks inside something that was replaced.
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
                Mark::Refuse(reason) => bail!("{}: {reason}", self.place(marked.start)),
            }
        }
        self.push(&self.text[copied_to..range.end], copied_to, bundle);
        Ok(())
    }

    /// Puts a module's file in braces. It is not indented, which would change its longer strings.
    fn inline(&self, folder: &Path, offset: usize, bundle: &mut Assembly) -> Result<()> {
        let mut paths = [folder.with_extension("rs"), folder.join("mod.rs")].into_iter();
        let Some(path) = paths.find(|path| (self.sources)(path).is_some()) else {
            bail!(
                "{}: this module has no file; add {}.rs",
                self.place(offset),
                folder.display()
            );
        };
        let module = RustFile::parse(self.sources, &path, folder, self.setting)?;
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

    fn place(&self, offset: usize) -> String {
        place(&self.path, self.line(offset))
    }
}

fn place(file: &Path, line: usize) -> String {
    format!("{}:{line}", file.display()).replace('\\', "/")
}
