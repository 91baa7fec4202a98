//! C and C++. The bundle is the source files one after the other. Each of the program's own
//! headers takes the place of the first `#include` that names it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::c_names::{self, DeclaredNames};
use super::c_text::CText;
use super::request::{source_text, JoinRequest, JoinedFile};
use super::rewrite::{range_in, range_of_tokens, rewrite};
use super::seed::{self, SeedDeclaration};
use crate::files::listing::{self, with_slashes};
use crate::solution::languages::c::{lists_of_sources, nearest};
use crate::solution::project::Project;

/// `#include <time.h>` means the system's header, even if the program has a `time.h` too.
const SYSTEM_HEADERS: &str =
    "assert.h ctype.h errno.h float.h inttypes.h limits.h locale.h math.h \
    memory.h search.h signal.h stdarg.h stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h \
    strings.h time.h unistd.h";
/// An included file with one of these extensions is a list or a table, and not a header.
const FRAGMENTS: [&str; 4] = ["def", "inc", "txt", "csv"];

/// A folder may also contain old attempts. So we try each list of source files until one compiles,
/// as a build does.
pub fn join(request: &JoinRequest<'_>) -> Result<JoinedFile> {
    let mut lists = Vec::from(lists_of_sources(request.project));
    lists.dedup();
    let join_list = |sources: &Vec<&PathBuf>| join_sources(request, sources);
    let mut attempts = lists.iter().map(join_list);
    let compiled = attempts.find(|it| lists.len() == 1 || (request.compiles)(&it.text));
    Ok(compiled.unwrap_or_else(|| join_list(&lists[0])))
}

fn join_sources(request: &JoinRequest<'_>, sources: &[&PathBuf]) -> JoinedFile {
    let project = request.project;
    let (mut texts, mut has_new_seed) = (BTreeMap::new(), false);
    let headers: BTreeMap<&Path, BTreeSet<&Path>> = sources
        .iter()
        .map(|source| (source.as_path(), headers_of(project, source)))
        .collect();
    for &path in headers.keys().chain(headers.values().flatten()) {
        let text = source_text(project, path);
        let set_seed = |seed| seed::set(&text, |declaration| literal(seed, declaration));
        let seeded = request.seed.and_then(set_seed);
        has_new_seed |= seeded.is_some();
        texts.insert(path, seeded.unwrap_or(text));
    }
    let separated = separate_sources(&texts, &headers);
    texts.extend(separated);

    let mut copier = HeaderCopier {
        project,
        texts: &texts,
        copied: BTreeMap::new(),
        seen_by_this_source: BTreeSet::new(),
        open: Vec::new(),
    };
    // The main comes last, so that its `using namespace std` cannot change the other files.
    let mut parts = Vec::new();
    for source in sources[1..].iter().chain(&sources[..1]) {
        copier.seen_by_this_source.clear();
        let code = copier.with_headers(source, false);
        parts.push(match texts.len() {
            1 => code,
            _ => format!("/* ---- {} ---- */\n{code}", with_slashes(source)),
        });
    }
    JoinedFile {
        text: parts.join("\n"),
        has_new_seed,
        notes: Vec::new(),
    }
}

/// Returns each source's new text, in which its private names and its macros cannot affect the
/// other files. `headers` has the headers that each source includes.
fn separate_sources<'p>(
    texts: &BTreeMap<&'p Path, String>,
    headers: &BTreeMap<&'p Path, BTreeSet<&'p Path>>,
) -> Vec<(&'p Path, String)> {
    let files = BTreeMap::from_iter(texts.iter().map(|(path, it)| (*path, CText::read(it))));
    let names = BTreeMap::from_iter(
        files
            .iter()
            .map(|(path, it)| (*path, DeclaredNames::of(it))),
    );
    let (mut separated, mut suffixes) = (Vec::new(), BTreeSet::new());
    for (&source, own_headers) in headers {
        let others = Vec::from_iter(files.keys().filter(|path| **path != source));
        let mut clashing = names[source].private.clone();
        clashing.retain(|name| {
            // If a header that this source includes declares the name, then the name is shared with
            // other files and must not change.
            let is_shared = own_headers.iter().any(|it| names[it].declares(name));
            !is_shared && others.iter().any(|other| names[*other].defines(name))
        });
        let mut suffix = format!("_in_{}", identifier(&listing::stem(source)));
        while !suffixes.insert(suffix.clone()) {
            suffix.push('_');
        }
        let mut text = c_names::rename(&files[source], &clashing, &suffix);

        for name in BTreeSet::from_iter(files[source].macros()) {
            let defines_it = |path: &&Path| files[path].macros().any(|it| it == name);
            let is_used_elsewhere = others.iter().any(|other| texts[*other].contains(name));
            if is_used_elsewhere && !own_headers.iter().any(defines_it) {
                text += &format!("#undef {name}\n");
            }
        }
        separated.push((source, text));
    }
    separated
}

/// The program's own headers that a source includes, directly or through other headers.
fn headers_of<'p>(project: &'p Project, source: &'p Path) -> BTreeSet<&'p Path> {
    let (mut found, mut waiting) = (BTreeSet::new(), vec![source]);
    while let Some(path) = waiting.pop() {
        let file = CText::read(project.text(path));
        let included = file.directives.iter().flat_map(|it| file.included_by(it));
        let own = included.flat_map(|name| own_header(project, path, name));
        waiting.extend(own.filter(|header| found.insert(*header)));
    }
    found
}

/// The program's file that an `#include` means. `included` starts with its `"` or `<`.
fn own_header<'p>(project: &'p Project, includer: &Path, included: &str) -> Option<&'p Path> {
    let (quote, name) = included.split_at(1);
    if quote == "<" && SYSTEM_HEADERS.split(' ').any(|system| system == name) {
        return None;
    }
    let beside = listing::normalize(&project.base.join(includer).with_file_name(name)).ok()?;
    let mut paths = project.files.keys();
    let with_that_name = paths.clone().filter(|path| path.ends_with(name));
    let found = paths.find(|path| project.base.join(path) == beside);
    Some(found.or_else(|| nearest(with_that_name, includer))?)
}

/// Whether the compiler is sure to read a copy of a header.
#[derive(Clone, Copy, PartialEq)]
enum Copied {
    Surely,
    /// The copy is inside an `#if`, so a later `#include` needs another copy.
    InsideAnIf,
}

struct HeaderCopier<'a> {
    project: &'a Project,
    texts: &'a BTreeMap<&'a Path, String>,
    copied: BTreeMap<&'a Path, Copied>,
    seen_by_this_source: BTreeSet<&'a Path>,
    /// The files that are being copied now. Each one includes the next.
    open: Vec<&'a Path>,
}

impl<'a> HeaderCopier<'a> {
    /// A file's text, with the program's own headers in place of their `#include` lines.
    fn with_headers(&mut self, path: &'a Path, is_inside_an_if: bool) -> String {
        let file = CText::read(&self.texts[path]);
        self.open.push(path);
        let mut changes = Vec::new();
        // One entry for each open `#if`: whether it is a real condition, and not an include guard.
        let mut open_ifs = vec![is_inside_an_if];
        for (index, directive) in file.directives.iter().enumerate() {
            let start = directive.range.start;
            match directive.tokens[..] {
                ["if" | "ifdef" | "ifndef", ..] => open_ifs.push(!file.starts_a_guard(index)),
                ["endif", ..] => _ = open_ifs.pop(),
                ["pragma", "once"] => {
                    let end = range_of_tokens(file.text, &directive.tokens).end;
                    changes.push((start..end, String::new()));
                }
                _ => {}
            }
            let Some(included) = file.included_by(directive) else {
                continue;
            };
            if let Some(header) = own_header(self.project, path, included) {
                let after_the_quote = range_in(file.text, included).end + 1;
                let copy = self.copy_of(header, open_ifs.contains(&true));
                changes.push((start..after_the_quote, copy));
            }
        }
        self.open.pop();
        rewrite(file.text, changes)
    }

    /// What takes the place of one `#include`.
    fn copy_of(&mut self, header: &'a Path, is_inside_an_if: bool) -> String {
        let name = with_slashes(header);
        let is_seen_again = self.seen_by_this_source.contains(header);
        if !is_inside_an_if {
            self.seen_by_this_source.insert(header);
        }
        let is_a_fragment = FRAGMENTS.contains(&listing::extension(header).as_str());
        let is_meant_to_repeat =
            (is_seen_again || is_a_fragment) && !CText::read(&self.texts[header]).is_guarded();
        let earlier = self.copied.get(header).copied();
        if self.open.contains(&header) || earlier == Some(Copied::Surely) && !is_meant_to_repeat {
            return format!("/* {name} is above. */");
        }

        let mut code = self.with_headers(header, is_inside_an_if);
        if !is_meant_to_repeat && (is_inside_an_if || earlier.is_some()) {
            let guard = format!("BUNDLED_{}", identifier(&name).to_uppercase());
            code = format!("#ifndef {guard}\n#define {guard}\n{code}#endif\n");
        }
        if !is_inside_an_if {
            self.copied.insert(header, Copied::Surely);
        }
        self.copied.entry(header).or_insert(Copied::InsideAnIf);
        // The rest of the `#include` line follows this text, so a `//` comment would hide it.
        format!("/* ---- {name} ---- */\n{code}/* ---- end of {name} ---- */")
    }
}

fn identifier(name: &str) -> String {
    name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_")
}

fn literal(seed: i64, declaration: SeedDeclaration<'_>) -> String {
    let old = declaration.old_value;
    if old.starts_with('"') || ["char", "string"].contains(&declaration.type_name) {
        return format!("\"{seed}\"");
    }
    // A number keeps its suffix, so that a macro keeps its type.
    let is_a_number = old.trim_start_matches('-').starts_with(char::is_numeric);
    let digits = old.trim_end_matches(['u', 'U', 'l', 'L']);
    let suffix = if is_a_number {
        &old[digits.len()..]
    } else {
        "LL"
    };
    match seed {
        // C has no negative literals, and this number is too large without its minus sign.
        i64::MIN => format!("({}LL - 1)", seed + 1),
        _ if seed < 0 => format!("({seed}{suffix})"),
        _ => format!("{seed}{suffix}"),
    }
}
