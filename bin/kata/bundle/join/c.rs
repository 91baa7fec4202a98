//! Joins a C or C++ program into one file, the *bundle*. The bundle has the source files one after
//! the other. If a header belongs to the program, its text replaces the first `#include` of that
//! header.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::c_names::{self, DeclaredNames};
use super::request::{source_text, JoinRequest, JoinedFile};
use super::rewrite::{range_of_tokens, replace_ranges};
use super::seed::{self, SeedDeclaration};
use crate::files::listing::{self, with_slashes};
use crate::solution::code::range_of_slice;
use crate::solution::languages::c::{find_own_header, guess_source_file_lists, included_headers};
use crate::solution::languages::c_text::CFile;
use crate::solution::project::Project;

/// An included file with one of these extensions contains data, and is not a header. A program may
/// need that data in several places, so we may copy the file more than once.
const DATA_FILE_EXTENSIONS: [&str; 4] = ["def", "inc", "txt", "csv"];

/// Joins the program into one file. The student's folder may also contain old source files that are
/// not part of the program. So we try several lists of source files, and use the first list that
/// compiles.
pub fn join(request: &JoinRequest<'_>) -> Result<JoinedFile> {
    let mut lists = Vec::from(guess_source_file_lists(request.project));
    lists.dedup();
    let join_list = |sources: &Vec<&PathBuf>| join_sources(request, sources);
    let mut attempts = lists.iter().map(join_list);
    let compiled = attempts.find(|it| lists.len() == 1 || (request.compiles_alone)(&it.text));
    Ok(compiled.unwrap_or_else(|| join_list(&lists[0])))
}

/// Joins one list of source files. The first file in `sources` is the main file.
fn join_sources(request: &JoinRequest<'_>, sources: &[&PathBuf]) -> JoinedFile {
    let project = request.project;
    let (mut texts, mut has_new_seed) = (BTreeMap::new(), false);
    let headers: BTreeMap<&Path, BTreeSet<&Path>> = sources
        .iter()
        .map(|source| (source.as_path(), included_headers(project, source)))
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
        file_texts: &texts,
        copied_headers: BTreeMap::new(),
        headers_of_current_source: BTreeSet::new(),
        unfinished_files: Vec::new(),
    };
    // The main file comes last, so that a `using namespace std` in it cannot affect the other
    // files.
    let mut parts = Vec::new();
    for source in sources[1..].iter().chain(&sources[..1]) {
        copier.headers_of_current_source.clear();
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
/// are joined. If two files each have a `static int count`, we rename both variables. If a file
/// defines a macro whose name appears in another file, we end that macro with `#undef`.
///
/// `headers` maps each source file to the headers that the file includes.
fn prevent_name_clashes<'p>(
    texts: &BTreeMap<&'p Path, String>,
    headers: &BTreeMap<&'p Path, BTreeSet<&'p Path>>,
) -> Vec<(&'p Path, String)> {
    let files = BTreeMap::from_iter(texts.iter().map(|(path, it)| (*path, CFile::parse(it))));
    let names = BTreeMap::from_iter(
        files
            .iter()
            .map(|(path, it)| (*path, DeclaredNames::from_file(it))),
    );
    let (mut separated, mut suffixes) = (Vec::new(), BTreeSet::new());
    for (&source, own_headers) in headers {
        let others = Vec::from_iter(files.keys().filter(|path| **path != source));
        let mut clashing = names[source].private_names.clone();
        clashing.retain(|name| {
            // A name that is declared in one of this file's headers is shared with other files. So
            // we must not rename it.
            let is_shared = own_headers.iter().any(|it| names[it].declares_name(name));
            !is_shared && others.iter().any(|other| names[*other].defines_name(name))
        });
        let mut suffix = format!("_in_{}", to_identifier(&listing::stem(source)));
        while !suffixes.insert(suffix.clone()) {
            suffix.push('_');
        }
        let mut text = c_names::add_suffix_to_names(&files[source], &clashing, &suffix);

        for name in BTreeSet::from_iter(files[source].macro_names()) {
            let defines_it = |path: &&Path| files[path].macro_names().any(|it| it == name);
            let is_used_elsewhere = others.iter().any(|other| texts[*other].contains(name));
            if is_used_elsewhere && !own_headers.iter().any(defines_it) {
                text += &format!("#undef {name}\n");
            }
        }
        separated.push((source, text));
    }
    separated
}

/// Says where we have copied the text of a header into the joined file. The place matters, because
/// the compiler may skip the text inside an `#if`.
#[derive(Clone, Copy, PartialEq)]
enum PlaceOfCopiedHeader {
    /// The compiler always reads this copy of the header.
    OutsideAnyIf,
    /// The compiler may skip this copy of the header, so a later `#include` needs another copy.
    InsideAnIf,
}

/// Replaces each `#include` of one of the program's own headers with the text of that header.
struct HeaderCopier<'a> {
    project: &'a Project,
    file_texts: &'a BTreeMap<&'a Path, String>,
    copied_headers: BTreeMap<&'a Path, PlaceOfCopiedHeader>,
    /// The headers that the current source file has already included outside any `#if`.
    headers_of_current_source: BTreeSet<&'a Path>,
    /// The files that we have started to copy but have not finished, such as `main.c`, `party.h`
    /// and `player.h`. Each file in the list includes the next file.
    unfinished_files: Vec<&'a Path>,
}

impl<'a> HeaderCopier<'a> {
    /// Returns the text of a file. Each `#include` of one of the program's own headers is replaced
    /// with the text of that header.
    fn text_with_headers(&mut self, path: &'a Path, is_inside_an_if: bool) -> String {
        let file = CFile::parse(&self.file_texts[path]);
        self.unfinished_files.push(path);
        let mut changes = Vec::new();
        // This list has one item for each `#if` whose `#endif` we have not reached yet. An item is
        // true if the compiler may skip the code in that `#if`. An item is false for an include
        // guard (an `#ifndef` that only stops a header from being read twice).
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
            let Some(included) = file.included_file_name(directive) else {
                continue;
            };
            if let Some(header) = find_own_header(self.project, path, included) {
                let after_the_quote = range_of_slice(file.text, included).end + 1;
                let copy = self.replace_include(header, open_ifs.contains(&true));
                changes.push((start..after_the_quote, copy));
            }
        }
        self.unfinished_files.pop();
        replace_ranges(file.text, changes)
    }

    /// Returns the text that replaces one `#include` of `header`.
    fn replace_include(&mut self, header: &'a Path, is_inside_an_if: bool) -> String {
        let name = with_slashes(header);
        let is_seen_again = self.headers_of_current_source.contains(header);
        if !is_inside_an_if {
            self.headers_of_current_source.insert(header);
        }
        let is_a_fragment = DATA_FILE_EXTENSIONS.contains(&listing::extension(header).as_str());
        let is_meant_to_repeat = (is_seen_again || is_a_fragment)
            && !CFile::parse(&self.file_texts[header]).has_include_guard();
        let earlier = self.copied_headers.get(header).copied();
        if self.unfinished_files.contains(&header)
            || earlier == Some(PlaceOfCopiedHeader::OutsideAnyIf) && !is_meant_to_repeat
        {
            return format!("/* {name} is above. */");
        }

        let mut code = self.text_with_headers(header, is_inside_an_if);
        if !is_meant_to_repeat && (is_inside_an_if || earlier.is_some()) {
            let guard = format!("BUNDLED_{}", to_identifier(&name).to_uppercase());
            code = format!("#ifndef {guard}\n#define {guard}\n{code}#endif\n");
        }
        if !is_inside_an_if {
            self.copied_headers
                .insert(header, PlaceOfCopiedHeader::OutsideAnyIf);
        }
        self.copied_headers
            .entry(header)
            .or_insert(PlaceOfCopiedHeader::InsideAnIf);
        // We write `/* */` comments, and not `//` comments. The original line may have more text
        // after `#include "x.h"`, and a `//` would turn that text into a comment.
        format!("/* ---- {name} ---- */\n{code}/* ---- end of {name} ---- */")
    }
}

/// Makes a file name usable inside a C name. For example, `my-party.h` becomes `my_party_h`.
fn to_identifier(name: &str) -> String {
    name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_")
}

/// Writes the seed as C code, with the same type as the constant's old value.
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
        // C reads `-5` as a minus sign and the number 5. Without its minus sign, `i64::MIN` does
        // not fit in a `long long`. So we write `i64::MIN` as `(-9223372036854775807LL - 1)`.
        i64::MIN => format!("({}LL - 1)", seed + 1),
        _ if seed < 0 => format!("({seed}{suffix})"),
        _ => format!("{seed}{suffix}"),
    }
}
