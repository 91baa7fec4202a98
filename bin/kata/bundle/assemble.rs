//! Copies the sources into one text, acting on each [`Mark`] on the way.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail, Context, Result};
use syn::spanned::Spanned;

use super::marks::{self, Mark};

/// Gives the text of a source file, such as `src/lib.rs`.
pub type Sources<'a> = &'a dyn Fn(&Path) -> Option<&'a str>;

/// A bundle, or a part of one.
#[derive(Default)]
pub struct Bundle {
    pieces: Vec<Piece>,
    /// Names that may be modules of the library.
    uses: BTreeSet<String>,
}

/// Some text, and the line of the source where it starts.
struct Piece {
    text: String,
    file: PathBuf,
    line: usize,
}

impl Bundle {
    pub fn text(&self) -> String {
        self.pieces
            .iter()
            .map(|piece| piece.text.as_str())
            .collect()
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

pub fn main_of(kata: &str) -> PathBuf {
    format!("bin/{kata}.rs").into()
}

pub fn assemble(sources: Sources<'_>, kata: &str, seed: Option<i64>) -> Result<Bundle> {
    let main = Source::parse(sources, &main_of(kata), "bin".as_ref(), seed)?;
    let mut bundle = Bundle::default();
    main.copy(0..main.text.len(), &mut bundle)?;

    let lib = Source::parse(sources, "src/lib.rs".as_ref(), "src".as_ref(), None)?;
    let mut wanted: Vec<String> = bundle.uses.iter().cloned().collect();
    let mut waiting = Vec::new();
    for item in lib
        .syntax
        .items
        .iter()
        .filter(|item| !marks::is_test_code(item))
    {
        let syn::Item::Mod(module) = item else {
            let place = lib.place(item.span().byte_range().start);
            bail!("{place}: lib.rs may only list modules; move this into one");
        };
        // Its macros are used without naming it.
        let lends_macros = module
            .attrs
            .iter()
            .any(|attr| attr.path().is_ident("macro_use"));
        if lends_macros {
            wanted.push(module.ident.to_string());
        }
        // Macros must come before their uses. Then the kata, which is what a reader came for.
        let order = (!lends_macros, module.ident != kata, waiting.len());
        waiting.push((order, module));
    }

    let mut modules = BTreeMap::new();
    while let Some(name) = wanted.pop() {
        for (order, module) in waiting.extract_if(.., |(_, module)| module.ident == name) {
            let (range, mut part) = (module.span().byte_range(), Bundle::default());
            lib.push("\n", range.start, &mut part);
            if name != kata {
                // The katas share this module, and this one may need only some of it.
                lib.push("#[allow(dead_code)]\n", range.start, &mut part);
            }
            lib.copy(range.clone(), &mut part)?;
            lib.push("\n", range.end, &mut part);
            wanted.extend(part.uses);
            modules.insert(order, part.pieces);
        }
    }
    bundle.pieces.extend(modules.into_values().flatten());
    Ok(bundle)
}

struct Source<'a> {
    sources: Sources<'a>,
    path: PathBuf,
    text: String,
    syntax: syn::File,
    marks: Vec<(Range<usize>, Mark)>,
}

impl<'a> Source<'a> {
    /// `folder` is where the files of this file's modules are.
    fn parse(sources: Sources<'a>, path: &Path, folder: &Path, seed: Option<i64>) -> Result<Self> {
        let text = sources(path)
            .with_context(|| format!("{} is missing, or not UTF-8", path.display()))?;
        let text = text
            .trim_start_matches('\u{FEFF}')
            .replace("\r\n", "\n")
            .trim_end()
            .to_string()
            + "\n";
        let syntax: syn::File = syn::parse_str(&text)
            .map_err(|error| anyhow!("{}: {error}", place(path, error.span().start().line)))?;
        let marks = marks::find(&syntax, &text, folder, seed);
        Ok(Source {
            sources,
            path: path.into(),
            text,
            syntax,
            marks,
        })
    }

    fn copy(&self, range: Range<usize>, bundle: &mut Bundle) -> Result<()> {
        let mut copied_to = range.start;
        for (marked, mark) in &self.marks {
            // This also passes over the marks inside something that was replaced.
            if !(copied_to..range.end).contains(&marked.start) {
                continue;
            }
            self.push(&self.text[copied_to..marked.start], copied_to, bundle);
            copied_to = marked.end;
            match mark {
                Mark::Replace(text) => self.push(text, marked.start, bundle),
                Mark::Inline(folder) => self.inline(folder, marked.start, bundle)?,
                Mark::Uses(name) => bundle.uses.extend([name.clone()]),
                Mark::Refuse(reason) => bail!("{}: {reason}", self.place(marked.start)),
            }
        }
        self.push(&self.text[copied_to..range.end], copied_to, bundle);
        Ok(())
    }

    /// Puts a module's file in braces. It is not indented, which would change its longer strings.
    fn inline(&self, folder: &Path, offset: usize, bundle: &mut Bundle) -> Result<()> {
        let mut paths = [folder.with_extension("rs"), folder.join("mod.rs")].into_iter();
        let Some(path) = paths.find(|path| (self.sources)(path).is_some()) else {
            bail!(
                "{}: this module has no file; add {}.rs",
                self.place(offset),
                folder.display()
            );
        };
        let module = Source::parse(self.sources, &path, folder, None)?;
        self.push(" {\n", offset, bundle);
        module.copy(0..module.text.len(), bundle)?;
        self.push("}", offset, bundle);
        Ok(())
    }

    fn push(&self, text: &str, offset: usize, bundle: &mut Bundle) {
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
