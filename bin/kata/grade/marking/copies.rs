//! Finds copied work. A student may submit this project's own solution (the *reference*), the
//! unchanged code from `kata new` (a *starter*), or the same code as another student.
//!
//! We compare the *normalized tokens* of the source files. A token is one word, number, string or
//! operator. To normalize the tokens, we remove comments and spaces, and replace every name with
//! the same word. Strings, numbers, operators and keywords such as `if` stay. So `total += 1` and
//! `n+=1` have the same normalized tokens, but `total += 2` has different ones.
//!
//! This method finds a copy only if the normalized tokens are exactly the same. Plagiarism
//! detectors such as Dolos and JPlag also find code that is only similar.

use std::collections::{BTreeSet, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem;
use std::path::Path;

use anyhow::Result;

use crate::bundle;
use crate::files::listing::{self, short_list};
use crate::files::{self, text, Files};
use crate::katas::starter::Starter;
use crate::katas::Kata;
use crate::solution::code::{self, Syntax};
use crate::solution::languages::LANGUAGES;
use crate::solution::untouched::Starters;

/// A program with fewer tokens (words, numbers and operators) than this is never reported as a copy
/// of another student's program. For a tiny task, two honest students often write the same program.
const MIN_TOKENS_FOR_A_COPY: usize = 50;
/// We search the students' code for short pieces of this project's own solution. Each piece has
/// this many tokens. We cannot compare whole files, because a student may have copied the output of
/// `kata bundle`. That command joins the files and changes them a little.
const TOKENS_PER_PIECE: usize = 16;
/// We cut this project's own solution into short pieces. If a student's code contains more than
/// this fraction (80%) of the pieces, we report the code as a copy.
const COPY_THRESHOLD: f64 = 0.8;
const MAX_STUDENT_NAMES_SHOWN: usize = 3;

/// This word replaces every name in the code, so that renaming a variable does not hide a copy.
const NAME_PLACEHOLDER: &str = "name";
const KEYWORDS: &str = "if elif else for while do loop match switch case break continue return \
    and or not in is true false True False def fn function class struct enum";

/// The code that every student can get: the code from `kata new`, and this project's own solution.
pub struct PublicCode {
    /// The source files that `kata new` writes.
    starters: Starters,
    /// A hash for each file that `kata new` writes. Comments, spaces and names do not affect the
    /// hash.
    starter_file_hashes: HashSet<u64>,
    /// A hash for each short piece of this project's own solution.
    reference_piece_hashes: HashSet<u64>,
}

/// A summary of one student's source files. We compare the summaries to find copied work.
#[derive(Default)]
pub struct Fingerprint {
    /// A hash for each file that the student wrote. Comments, spaces and names do not affect the
    /// hash. Unchanged files from `kata new` are not included.
    own_file_hashes: BTreeSet<u64>,
    own_token_count: usize,
    /// Whether the student submitted an unchanged file from `kata new`.
    has_a_starter_file: bool,
    /// Whether the student's code contains most of this project's own solution.
    has_reference_solution: bool,
}

impl PublicCode {
    pub fn for_kata(kata: &Kata) -> Result<PublicCode> {
        let mut starter_file_hashes = HashSet::new();
        for language in &LANGUAGES {
            for (path, content) in starter_sources(kata, language.extensions[0])? {
                starter_file_hashes
                    .insert(hash_tokens(&normalized_tokens(&content.text()?, &path)));
            }
        }
        let mut reference_piece_hashes = HashSet::new();
        // Only the built-in katas have a solution in this project, and only they have a generator.
        // We do not check the kata's name, because a teacher's own assignment may have the same
        // name as a built-in kata.
        if kata.is_built_in() {
            for source in bundle::reference_sources(kata)? {
                // A student may have copied our solution from the output of `kata bundle`, which
                // has no tests. So we search only for the code before the tests.
                let (game, _tests) = source.split_once("#[cfg(test)]").unwrap_or((&source, ""));
                reference_piece_hashes.extend(piece_hashes(&normalized_tokens(
                    game,
                    "reference.rs".as_ref(),
                )));
            }
        }
        Ok(PublicCode {
            starters: Starters::for_kata(kata)?,
            starter_file_hashes,
            reference_piece_hashes,
        })
    }

    /// Summarises one student's source files, which are in the folder `sources`.
    pub fn fingerprint(&self, sources: &Path) -> Result<Fingerprint> {
        let (mut work, mut found_pieces) = (Fingerprint::default(), HashSet::new());
        if !sources.is_dir() {
            return Ok(work);
        }
        for path in listing::user_files(sources)? {
            let source = text::decode(&files::read(&path)?);
            let tokens = normalized_tokens(&source, &path);
            if tokens.is_empty() {
                continue;
            }
            if self.starters.are_untouched([&*source])
                || self.starter_file_hashes.contains(&hash_tokens(&tokens))
            {
                work.has_a_starter_file = true;
            } else if work.own_file_hashes.insert(hash_tokens(&tokens)) {
                work.own_token_count += tokens.len();
            }
            if listing::extension(&path) == "rs" {
                found_pieces.extend(
                    piece_hashes(&tokens).filter(|it| self.reference_piece_hashes.contains(it)),
                );
            }
        }
        let needed = COPY_THRESHOLD * self.reference_piece_hashes.len() as f64;
        work.has_reference_solution = found_pieces.len() as f64 > needed;
        Ok(work)
    }
}

fn starter_sources(kata: &Kata, language: &str) -> Result<Files> {
    let starter = Starter {
        kata_name: &kata.name,
        kata_files: &kata.files,
        takes_a_seed: kata.settings.seeded,
        language,
    };
    starter.source_files()
}

/// Returns a note for the teacher if the work of `student` looks like a copy. `class` has the name
/// of every student, with a summary of that student's source files.
pub fn copied_work_note(student: &str, class: &[(&str, Fingerprint)]) -> Option<String> {
    let (_, work) = class.iter().find(|(name, _)| *name == student)?;
    if work.has_reference_solution {
        return Some("contains the public reference solution".into());
    }
    if work.own_file_hashes.is_empty() && work.has_a_starter_file {
        return Some("is an untouched starter".into());
    }
    let same = class
        .iter()
        .filter(|(name, other)| *name != student && other.own_file_hashes == work.own_file_hashes);
    let names: Vec<String> = same.map(|(name, _)| name.to_string()).collect();
    (work.own_token_count >= MIN_TOKENS_FOR_A_COPY && !names.is_empty()).then(|| {
        format!(
            "has the same code as {}",
            short_list(&names, MAX_STUDENT_NAMES_SHOWN)
        )
    })
}

/// Splits source code into tokens (words, numbers, strings and operators). Comments are removed,
/// and every name is replaced by the same word. So `total = 1` and `n = 1` give the same tokens.
fn normalized_tokens<'a>(source: &'a str, path: &Path) -> Vec<&'a str> {
    let syntax = match listing::extension(path).as_str() {
        "py" => Syntax::Python,
        "js" | "mjs" | "cjs" => Syntax::JavaScript,
        _ => Syntax::C,
    };
    let keywords: HashSet<&str> = KEYWORDS.split(' ').collect();
    let (mut tokens, mut previous) = (Vec::new(), "");
    for token in code::tokens_and_strings(source, syntax) {
        let is_a_docstring = syntax == Syntax::Python
            && (token.starts_with("\"\"\"") || token.starts_with("'''"))
            && !["=", "(", ",", "+", "f", "return"].contains(&previous);
        let is_a_name = code::is_a_word(token)
            && !token.starts_with(|c: char| c.is_ascii_digit())
            && !keywords.contains(token);
        // We ignore commas and semicolons, because a code formatter may add or remove them.
        let is_ignored = is_a_docstring || token == "," || token == ";";
        let before = mem::replace(&mut previous, token);
        if is_ignored {
            continue;
        }
        if code::is_a_string(token) {
            tokens.extend(string_without_names(token, before));
        } else if is_a_name && tokens.ends_with(&[NAME_PLACEHOLDER, ":", ":"]) {
            // `kata bundle` adds module names to Rust paths, and this change must not hide a copy.
            // So we treat a whole path, such as `crate::rng::Rng`, as one name.
            tokens.truncate(tokens.len() - 2);
        } else {
            tokens.push(if is_a_name { NAME_PLACEHOLDER } else { token });
        }
    }
    tokens
}

/// Returns the parts of a string without its quotes, and without the names in braces, such as
/// `total` in `"{total} points"`. `previous` is the token before the string. A file name, as in
/// `#include "a.h"`, is replaced by the same word as every other name.
fn string_without_names<'a>(string: &'a str, previous: &str) -> Vec<&'a str> {
    let text = string.trim_matches(['"', '\'', '`']);
    let is_a_file_name = previous == "include" || previous == "from" || text.starts_with("./");
    if is_a_file_name {
        return vec![NAME_PLACEHOLDER];
    }
    let after_the_name = |part: &'a str| part.split_once('}').map_or(part, |(_, after)| after);
    text.split('{').map(after_the_name).collect()
}

fn piece_hashes<'a>(tokens: &'a [&str]) -> impl Iterator<Item = u64> + 'a {
    tokens.windows(TOKENS_PER_PIECE).map(hash_tokens)
}

fn hash_tokens(tokens: &[&str]) -> u64 {
    let mut hasher = DefaultHasher::new();
    tokens.hash(&mut hasher);
    hasher.finish()
}

#[cfg(test)]
mod tests;
