//! Joins a C or C++ program into one file, the *bundle*. The bundle has the source files one after
//! the other. The first `#include` of each of the program's own headers is replaced with the text
//! of that header.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::c_names::{self, DeclaredNames};
use super::c_text::CText;
use super::request::{source_text, JoinRequest, JoinedFile};
use super::rewrite::{range_in, range_of_tokens, rewrite};
use super::seed::{self, SeedDeclaration};
use crate::files::listing::{self, with_slashes};
use crate::solution::languages::c::{guess_source_file_lists, nearest_path};
use crate::solution::project::Project;

/// The names of common system headers. `#include <time.h>` means the system's header, even if the
/// program has its own `time.h`.
const SYSTEM_HEADERS: &str =
    "assert.h ctype.h errno.h float.h inttypes.h limits.h locale.h math.h \
    memory.h search.h signal.h stdarg.h stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h \
    strings.h time.h unistd.h";
/// An included file with one of these extensions contains data, and is not a header. A program may
/// include it several times.
const DATA_FILE_EXTENSIONS: [&str; 4] = ["def", "inc", "txt", "csv"];

/// Joins the program into one file. The folder may also contain old attempts, so we try several
/// lists of source files, until the joined code compiles.
pub fn join(request: &JoinRequest<'_>) -> Result<JoinedFile> {
    let mut lists = Vec::from(guess_source_file_lists(request.project));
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
        let set_seed = |seed| seed::set_seed(&text, |declaration| seed_literal(seed, declaration));
        let seeded = request.seed.and_then(set_seed);
        has_new_seed |= seeded.is_some();
        texts.insert(path, seeded.unwrap_or(text));
    }
    let separated = prevent_name_clashes(&texts, &headers);
    texts.extend(separated);

    let mut copier = HeaderCopier {
        project,
        texts: &texts,
        copied: BTreeMap::new(),
        seen_by_this_source: BTreeSet::new(),
        open: Vec::new(),
    };
    // The main file comes last, so that a `using namespace std` in it cannot affect the other
    // files.
    let mut parts = Vec::new();
    for source in sources[1..].iter().chain(&sources[..1]) {
        copier.seen_by_this_source.clear();
        let code = copier.text_with_headers(source, false);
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

/// Returns a new text for each source file, so that the files do not affect each other when they
/// are joined. We rename private names that clash, and add `#undef` for macros. `headers` has the
/// headers that each source file includes.
fn prevent_name_clashes<'p>(
    texts: &BTreeMap<&'p Path, String>,
    headers: &BTreeMap<&'p Path, BTreeSet<&'p Path>>,
) -> Vec<(&'p Path, String)> {
    let files = BTreeMap::from_iter(texts.iter().map(|(path, it)| (*path, CText::read(it))));
    let names = BTreeMap::from_iter(
        files
            .iter()
            .map(|(path, it)| (*path, DeclaredNames::from_file(it))),
    );
    let (mut separated, mut suffixes) = (Vec::new(), BTreeSet::new());
    for (&source, own_headers) in headers {
        let others = Vec::from_iter(files.keys().filter(|path| **path != source));
        let mut clashing = names[source].private.clone();
        clashing.retain(|name| {
            // A name that is declared in one of this file's headers is shared with other files. So
            // we must not rename it.
            let is_shared = own_headers.iter().any(|it| names[it].declares(name));
            !is_shared && others.iter().any(|other| names[*other].defines(name))
        });
        let mut suffix = format!("_in_{}", to_identifier(&listing::stem(source)));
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
        let included = file.directives.iter().flat_map(|it| file.included_name(it));
        let own = included.flat_map(|name| find_own_header(project, path, name));
        waiting.extend(own.filter(|header| found.insert(*header)));
    }
    found
}

/// Finds the program's own file that an `#include` refers to. `included` is the file name with its
/// opening `"` or `<`, such as `"party.h`.
fn find_own_header<'p>(project: &'p Project, includer: &Path, included: &str) -> Option<&'p Path> {
    let (quote, name) = included.split_at(1);
    if quote == "<" && SYSTEM_HEADERS.split(' ').any(|system| system == name) {
        return None;
    }
    let beside = listing::normalize(&project.base.join(includer).with_file_name(name)).ok()?;
    let mut paths = project.files.keys();
    let with_that_name = paths.clone().filter(|path| path.ends_with(name));
    let found = paths.find(|path| project.base.join(path) == beside);
    Some(found.or_else(|| nearest_path(with_that_name, includer))?)
}

/// Where we have already copied a header. The compiler may skip a copy that is inside an `#if`.
#[derive(Clone, Copy, PartialEq)]
enum HeaderCopy {
    OutsideAnyIf,
    /// The copy is inside an `#if`, so a later `#include` needs another copy.
    InsideAnIf,
}

struct HeaderCopier<'a> {
    project: &'a Project,
    texts: &'a BTreeMap<&'a Path, String>,
    copied: BTreeMap<&'a Path, HeaderCopy>,
    seen_by_this_source: BTreeSet<&'a Path>,
    /// The files that are being copied now. Each one includes the next.
    open: Vec<&'a Path>,
}

impl<'a> HeaderCopier<'a> {
    /// A file's text, with the program's own headers in place of their `#include` lines.
    fn text_with_headers(&mut self, path: &'a Path, is_inside_an_if: bool) -> String {
        let file = CText::read(&self.texts[path]);
        self.open.push(path);
        let mut changes = Vec::new();
        // One item for each `#if` that is not closed yet. The item is false for an include guard
        // (an `#ifndef` that only stops a header from being read twice), and true otherwise.
        let mut open_ifs = vec![is_inside_an_if];
        for (index, directive) in file.directives.iter().enumerate() {
            let start = directive.range.start;
            match directive.tokens[..] {
                ["if" | "ifdef" | "ifndef", ..] => open_ifs.push(!file.starts_include_guard(index)),
                ["endif", ..] => _ = open_ifs.pop(),
                ["pragma", "once"] => {
                    let end = range_of_tokens(file.text, &directive.tokens).end;
                    changes.push((start..end, String::new()));
                }
                _ => {}
            }
            let Some(included) = file.included_name(directive) else {
                continue;
            };
            if let Some(header) = find_own_header(self.project, path, included) {
                let after_the_quote = range_in(file.text, included).end + 1;
                let copy = self.replace_include(header, open_ifs.contains(&true));
                changes.push((start..after_the_quote, copy));
            }
        }
        self.open.pop();
        rewrite(file.text, changes)
    }

    /// Returns the text that replaces one `#include` of `header`.
    fn replace_include(&mut self, header: &'a Path, is_inside_an_if: bool) -> String {
        let name = with_slashes(header);
        let is_seen_again = self.seen_by_this_source.contains(header);
        if !is_inside_an_if {
            self.seen_by_this_source.insert(header);
        }
        let is_a_fragment = DATA_FILE_EXTENSIONS.contains(&listing::extension(header).as_str());
        let is_meant_to_repeat = (is_seen_again || is_a_fragment)
            && !CText::read(&self.texts[header]).has_include_guard();
        let earlier = self.copied.get(header).copied();
        if self.open.contains(&header)
            || earlier == Some(HeaderCopy::OutsideAnyIf) && !is_meant_to_repeat
        {
            return format!("/* {name} is above. */");
        }

        let mut code = self.text_with_headers(header, is_inside_an_if);
        if !is_meant_to_repeat && (is_inside_an_if || earlier.is_some()) {
            let guard = format!("BUNDLED_{}", to_identifier(&name).to_uppercase());
            code = format!("#ifndef {guard}\n#define {guard}\n{code}#endif\n");
        }
        if !is_inside_an_if {
            self.copied.insert(header, HeaderCopy::OutsideAnyIf);
        }
        self.copied.entry(header).or_insert(HeaderCopy::InsideAnIf);
        // We use `/* */` here. The rest of the `#include` line follows this text, and a `//`
        // comment would hide that code.
        format!("/* ---- {name} ---- */\n{code}/* ---- end of {name} ---- */")
    }
}

fn to_identifier(name: &str) -> String {
    name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_")
}

fn seed_literal(seed: i64, declaration: SeedDeclaration<'_>) -> String {
    let old = declaration.old_value;
    if old.starts_with('"') || ["char", "string"].contains(&declaration.type_name) {
        return format!("\"{seed}\"");
    }
    // Keep the old number's suffix, such as the `LL` in `0LL`, because the suffix decides the
    // number's type.
    let is_a_number = old.trim_start_matches('-').starts_with(char::is_numeric);
    let digits = old.trim_end_matches(['u', 'U', 'l', 'L']);
    let suffix = if is_a_number {
        &old[digits.len()..]
    } else {
        "LL"
    };
    match seed {
        // C reads `-5` as a minus sign and the number 5. Without its minus sign, `i64::MIN` is too
        // large for C, so we write it as a subtraction.
        i64::MIN => format!("({}LL - 1)", seed + 1),
        _ if seed < 0 => format!("({seed}{suffix})"),
        _ => format!("{seed}{suffix}"),
    }
}
