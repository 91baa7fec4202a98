//! Finds copied work. A student may submit this project's own solution (the *reference*), the
//! unchanged code from `kata new` (a *starter*), or the same code as another student.
//!
//! We compare the *outlines* of the source files. An outline is a file's tokens without comments
//! and spaces, and with every name replaced by the same word. Strings, numbers, operators and
//! keywords such as `if` stay. So `total += 1` and `n+=1` have the same outline, but `total += 2`
//! has a different outline.
//!
//! This finds only code with exactly the same outline. Tools such as Dolos and JPlag also find code
//! that is only similar.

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

/// A program with fewer tokens is not reported as a copy. For a tiny task, two honest students
/// often write the same program.
const MIN_TOKENS: usize = 50;
/// We search for short pieces of this project's own solution, and each piece has this many tokens.
/// We cannot compare whole files, because `kata bundle` joins the files and changes them a little.
const TOKENS_PER_PIECE: usize = 16;
/// We report a copy of this project's own solution if a student's code has more than this fraction
/// of that solution's pieces.
const COPY_THRESHOLD: f64 = 0.8;
const MAX_NAMES_SHOWN: usize = 3;

const NAME_PLACEHOLDER: &str = "name";
const KEYWORDS: &str = "if elif else for while do loop match switch case break continue return \
    and or not in is true false True False def fn function class struct enum";

/// The code that every student can get: the code from `kata new`, and this project's own solution.
pub struct PublicCode {
    starters: Starters,
    starter_outlines: HashSet<u64>,
    reference_pieces: HashSet<u64>,
}

/// A summary of one student's source files, which is used to compare students.
#[derive(Default)]
pub struct Fingerprint {
    /// The hash of each file's [`outline`]. Files that are unchanged since `kata new` are not
    /// included.
    own_files: BTreeSet<u64>,
    own_tokens: usize,
    has_a_starter_file: bool,
    has_the_reference: bool,
}

impl PublicCode {
    pub fn for_kata(kata: &Kata) -> Result<PublicCode> {
        let mut starter_outlines = HashSet::new();
        for language in &LANGUAGES {
            for (path, content) in starter_sources(kata, language.extensions[0])? {
                starter_outlines.insert(hash(&outline(&content.text()?, &path)));
            }
        }
        let mut reference_pieces = HashSet::new();
        // We have no solution for a teacher's own assignment, even if the assignment has the same
        // name as a built-in kata.
        if kata.has_generator() {
            for source in bundle::reference_sources(kata)? {
                // `kata bundle` removes the tests, so we do not search for them in the student's
                // code.
                let (game, _tests) = source.split_once("#[cfg(test)]").unwrap_or((&source, ""));
                reference_pieces.extend(piece_hashes(&outline(game, "reference.rs".as_ref())));
            }
        }
        Ok(PublicCode {
            starters: Starters::for_kata(kata)?,
            starter_outlines,
            reference_pieces,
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
            let outline = outline(&source, &path);
            if outline.is_empty() {
                continue;
            }
            if self.starters.are_untouched([&*source])
                || self.starter_outlines.contains(&hash(&outline))
            {
                work.has_a_starter_file = true;
            } else if work.own_files.insert(hash(&outline)) {
                work.own_tokens += outline.len();
            }
            if listing::extension(&path) == "rs" {
                found_pieces
                    .extend(piece_hashes(&outline).filter(|it| self.reference_pieces.contains(it)));
            }
        }
        let needed = COPY_THRESHOLD * self.reference_pieces.len() as f64;
        work.has_the_reference = found_pieces.len() as f64 > needed;
        Ok(work)
    }
}

fn starter_sources(kata: &Kata, language: &str) -> Result<Files> {
    let starter = Starter {
        kata: &kata.name,
        kata_files: &kata.files,
        is_seeded: kata.settings.seeded,
        language,
    };
    starter.sources()
}

/// Returns a note for the teacher if the work of `student` looks like a copy. `class` has the name
/// and the fingerprint of every student.
pub fn copy_note(student: &str, class: &[(&str, Fingerprint)]) -> Option<String> {
    let (_, work) = class.iter().find(|(name, _)| *name == student)?;
    if work.has_the_reference {
        return Some("contains the public reference solution".into());
    }
    if work.own_files.is_empty() && work.has_a_starter_file {
        return Some("is an untouched starter".into());
    }
    let same = class
        .iter()
        .filter(|(name, other)| *name != student && other.own_files == work.own_files);
    let names: Vec<String> = same.map(|(name, _)| name.to_string()).collect();
    (work.own_tokens >= MIN_TOKENS && !names.is_empty()).then(|| {
        format!(
            "has the same code as {}",
            short_list(&names, MAX_NAMES_SHOWN)
        )
    })
}

/// Returns the tokens of a source file without comments, and with every name replaced by the same
/// word.
fn outline<'a>(source: &'a str, path: &Path) -> Vec<&'a str> {
    let syntax = match listing::extension(path).as_str() {
        "py" => Syntax::Python,
        "js" | "mjs" | "cjs" => Syntax::JavaScript,
        _ => Syntax::C,
    };
    let keywords: HashSet<&str> = KEYWORDS.split(' ').collect();
    let (mut outline, mut previous) = (Vec::new(), "");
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
            outline.extend(string_without_names(token, before));
        } else if is_a_name && outline.ends_with(&[NAME_PLACEHOLDER, ":", ":"]) {
            // `kata bundle` makes Rust paths longer. So we treat a whole path, such as
            // `crate::rng::Rng`, as one name.
            outline.truncate(outline.len() - 2);
        } else {
            outline.push(if is_a_name { NAME_PLACEHOLDER } else { token });
        }
    }
    outline
}

/// The text of a string without its quotes, and without the names in braces, such as `total` in
/// `"{total} points"`. `previous` is the token before the string.
fn string_without_names<'a>(string: &'a str, previous: &str) -> Vec<&'a str> {
    let text = string.trim_matches(['"', '\'', '`']);
    let is_a_file_name = previous == "include" || previous == "from" || text.starts_with("./");
    if is_a_file_name {
        return vec![NAME_PLACEHOLDER];
    }
    let after_the_name = |part: &'a str| part.split_once('}').map_or(part, |(_, after)| after);
    text.split('{').map(after_the_name).collect()
}

fn piece_hashes<'a>(outline: &'a [&str]) -> impl Iterator<Item = u64> + 'a {
    outline.windows(TOKENS_PER_PIECE).map(hash)
}

fn hash(tokens: &[&str]) -> u64 {
    let mut hasher = DefaultHasher::new();
    tokens.hash(&mut hasher);
    hasher.finish()
}

#[cfg(test)]
mod tests;
