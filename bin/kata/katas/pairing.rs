//! Decides which answer file belongs to which input file.
//!
//! In `1.in`, `input/input00.txt` and `t1_out.txt`, a *role word* such as `in` or `out` says
//! whether the file is an input or an answer. But a case's own name can contain such a word too, as
//! in `check_out/input.txt`. So we always compare two paths. They are a possible pair if they
//! differ only in role words, and they become a case if neither path has a better match. If two
//! matches are equally good, that is an error.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{bail, Result};

use crate::files::listing::{extension, with_slashes};

const INPUT_WORDS: [&str; 5] = ["in", "inp", "input", "inputs", "stdin"];
/// The words that mark a file as an answer. If a case has several answer files, we use the file
/// whose word comes first in this list.
const ANSWER_WORDS: [&str; 9] = [
    "ans", "answer", "answers", "expected", "exp", "out", "output", "outputs", "stdout",
];

pub struct Pair<'a> {
    /// The name of the case.
    pub name: String,
    pub input: &'a Path,
    pub answer: &'a Path,
}

pub fn find_pairs<'a>(paths: impl Iterator<Item = &'a Path>) -> Result<Vec<Pair<'a>>> {
    let mut groups: BTreeMap<Vec<String>, Vec<CaseFile<'a>>> = BTreeMap::new();
    for file in paths.filter_map(CaseFile::new) {
        let key = file.other_words.clone();
        groups.entry(key).or_default().push(file);
    }
    let mut pairs = Vec::new();
    for group in groups.values() {
        pairs.extend(pairs_in_group(group)?);
    }
    Ok(pairs)
}

fn pairs_in_group<'a>(group: &[CaseFile<'a>]) -> Result<Vec<Pair<'a>>> {
    let mut possible = Vec::new();
    for input in group {
        for answer in group {
            possible.extend(PossiblePair::new(input, answer));
        }
    }
    let mut best: Vec<&PossiblePair<'_, 'a>> = Vec::new();
    for this in &possible {
        let is_better =
            |other: &PossiblePair<'_, 'a>| other.shares_a_file(this) && other.rank < this.rank;
        if possible.iter().any(is_better) {
            continue;
        }
        if let Some(other) = best.iter().find(|other| other.shares_a_file(this)) {
            bail!(
                "cannot tell which files are a case: {}, or {}; \
                rename the files of each case to NAME.in and NAME.ans",
                other.describe(),
                this.describe()
            );
        }
        best.push(this);
    }
    let pair = |found: &PossiblePair<'_, 'a>| Pair {
        name: found.input.name.clone(),
        input: found.input.path,
        answer: found.answer.path,
    };
    Ok(best.into_iter().map(pair).collect())
}

/// An input file and an answer file that could be one case.
struct PossiblePair<'g, 'a> {
    input: &'g CaseFile<'a>,
    answer: &'g CaseFile<'a>,
    rank: Rank,
}

/// How well two files match. A smaller rank is a better match. The first field is compared first,
/// then the second, and so on.
#[derive(PartialEq, PartialOrd)]
struct Rank {
    /// The smallest [`RoleWord::doubt`] among the words that mark the input file as an input.
    doubt: usize,
    different_words: usize,
    /// Whether the paths also differ in punctuation or letter case, as `a_1` and `A-1` do.
    is_spelled_differently: bool,
    is_in_another_folder: bool,
    /// The index of the answer's role word (such as `out`) in [`ANSWER_WORDS`].
    answer_word: usize,
}

impl<'g, 'a> PossiblePair<'g, 'a> {
    fn new(input: &'g CaseFile<'a>, answer: &'g CaseFile<'a>) -> Option<Self> {
        // If both paths start or end with the same role word, that word is part of the case's name.
        let (mut of_input, mut of_answer) = (&input.role_words[..], &answer.role_words[..]);
        while of_input.len() > 1 && of_answer.len() > 1 && of_input[0].text == of_answer[0].text {
            (of_input, of_answer) = (&of_input[1..], &of_answer[1..]);
        }
        // An extension is never part of the name.
        let has_role_extension = input.has_role_extension || answer.has_role_extension;
        while let ([a @ .., last_a], [b @ .., last_b]) = (of_input, of_answer) {
            if has_role_extension || last_a.text != last_b.text {
                break;
            }
            (of_input, of_answer) = (a, b);
        }

        let is_input = |word: &RoleWord| INPUT_WORDS.contains(&word.text.as_str());
        let answer_word = &of_answer.last()?.text;
        let rank = Rank {
            doubt: of_input.iter().map(|word| word.doubt).min()?,
            different_words: of_input.len(),
            is_spelled_differently: input.spelling != answer.spelling,
            is_in_another_folder: input.path.parent() != answer.path.parent(),
            answer_word: ANSWER_WORDS.iter().position(|word| word == answer_word)?,
        };
        // `check_in/input.txt` and `check_out/input.txt` are two inputs, and not a pair.
        let last_word = input.role_words.last()?;
        let is_possible = of_input.iter().all(is_input) && rank.doubt <= last_word.doubt;
        is_possible.then_some(PossiblePair {
            input,
            answer,
            rank,
        })
    }

    fn shares_a_file(&self, other: &Self) -> bool {
        let paths = [other.input.path, other.answer.path];
        paths.contains(&self.input.path) || paths.contains(&self.answer.path)
    }

    fn describe(&self) -> String {
        let (input, answer) = (
            with_slashes(self.input.path),
            with_slashes(self.answer.path),
        );
        format!("{input} with {answer}")
    }
}

/// A file whose path has a role word, such as `in` or `out`.
struct CaseFile<'a> {
    path: &'a Path,
    /// The path without extensions such as `.in` and `.txt`.
    name: String,
    role_words: Vec<RoleWord>,
    has_role_extension: bool,
    /// The path's other words and numbers, in lower case. They are the same for both files of a
    /// case.
    other_words: Vec<String>,
    /// The path exactly as it is written, but without the role words.
    spelling: String,
}

/// A word in a path, such as `in` or `out`, that may say whether the file is an input or an answer.
struct RoleWord {
    text: String,
    /// How likely the word is to be part of the case's name, from 0 to 2. A short word such as `in`
    /// gets 1 point. A word that is only a part of a file's or folder's name gets 1 point too.
    doubt: usize,
}

impl CaseFile<'_> {
    fn new(path: &Path) -> Option<CaseFile<'_>> {
        let is_text = ["txt", "dat"].contains(&extension(path).as_str());
        let short_path = if is_text {
            path.with_extension("")
        } else {
            path.into()
        };
        let ending = extension(&short_path);
        let mut file = CaseFile {
            path,
            name: with_slashes(&short_path),
            role_words: Vec::new(),
            has_role_extension: is_role_word(&ending),
            other_words: Vec::new(),
            spelling: String::new(),
        };
        if file.has_role_extension {
            file.name = with_slashes(&short_path.with_extension(""));
            let name = file.name.clone();
            let (folders, stem) = name.rsplit_once('/').unwrap_or(("", &name));
            folders.split('/').for_each(|folder| file.add_words(folder));
            // The extension says whether the file is an input or an answer, so `log-in.in` and
            // `log-out.in` are both inputs.
            file.other_words.push(stem.to_lowercase());
            file.spelling += stem;
            file.role_words.push(RoleWord {
                text: ending,
                doubt: 0,
            });
        } else if ending.chars().all(|c| c.is_ascii_digit()) {
            let name = file.name.clone();
            name.split('/').for_each(|part| file.add_words(part));
        }
        if is_text {
            file.spelling += &extension(path);
        }
        (!file.role_words.is_empty()).then_some(file)
    }

    /// Splits one part of the path (a folder's name or the file's name) into words, and stores
    /// them. For example, `test_01` has the words `test` and `01`.
    fn add_words(&mut self, part: &str) {
        let characters: Vec<char> = part.chars().collect();
        let kind = |c: &char| (c.is_alphabetic(), c.is_numeric());
        for run in characters.chunk_by(|a, b| kind(a) == kind(b)) {
            let written = String::from_iter(run);
            let text = written.to_lowercase();
            if is_role_word(&text) {
                let doubt = usize::from(text.len() <= 3) + usize::from(written != part);
                self.role_words.push(RoleWord { text, doubt });
                continue;
            }
            // In `input_-5`, the `_` separates two words and the `-` is a minus sign.
            if run[0].is_alphanumeric() {
                self.other_words.push(text);
            } else if matches!(run, [.., '_' | '-' | '.', '-']) {
                self.other_words.push("-".to_string());
            }
            self.spelling += &written;
        }
        self.spelling += "/";
    }
}

fn is_role_word(word: &str) -> bool {
    INPUT_WORDS.contains(&word) || ANSWER_WORDS.contains(&word)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The files of each pair that is found, as `INPUT ANSWER`.
    fn found_pairs(paths: &str) -> Result<Vec<String>> {
        let pairs = find_pairs(paths.split_whitespace().map(Path::new))?;
        let both =
            |pair: &Pair<'_>| format!("{} {}", with_slashes(pair.input), with_slashes(pair.answer));
        let mut found: Vec<String> = pairs.iter().map(both).collect();
        found.sort();
        Ok(found)
    }

    #[test]
    fn two_cases_with_similar_names_each_get_their_own_answer() {
        let layouts = [
            "N.in N.ans",
            "N.in.txt N.out.txt",
            "N/input.txt N/output.txt",
            "N/input.txt N/expected_output.txt",
            "N/in.txt N/out.txt",
            "N/1.in N/1.out",
            "input_N.txt output_N.txt",
            "N_input.txt N_output.txt",
            "input/N.txt output/N.txt",
            "in/N.txt out/N.txt",
            "in/N.in out/N.out",
            "input/input_N.txt output/output_N.txt",
        ];
        let names = [
            ["check_in", "check_out"],
            ["log-in", "log_in"],
            ["5", "-5"],
            ["1_5", "1-5"],
            ["a", "A"],
            ["x1", "x_1"],
        ];
        for layout in layouts {
            for names in names {
                let mut expected = names.map(|name| layout.replace('N', name));
                expected.sort();
                match found_pairs(&expected.join(" ")) {
                    Ok(found) => assert_eq!(found, expected),
                    Err(error) => panic!("{expected:?}: {error}"),
                }
            }
        }
    }

    #[test]
    fn an_input_without_an_answer_does_not_take_the_answer_of_another_case() {
        for (paths, expected) in [
            ("input_5.txt output_-5.txt", &[][..]),
            ("A.in a.in a.ans a.out", &["a.in a.ans"]),
            (
                "check_in/input.txt check_out/input.txt check_out/output.txt",
                &["check_out/input.txt check_out/output.txt"],
            ),
            ("check_in/input.txt check_out/input.txt", &[]),
        ] {
            assert_eq!(found_pairs(paths).unwrap(), expected, "{paths}");
        }
    }

    #[test]
    fn the_two_names_of_a_case_may_differ_a_little() {
        for paths in [
            "input_1.txt Output1.txt",
            "test_in/1.txt test_out/1.txt",
            "inputs/1_in.txt inputs/1_out.txt",
            "input/1.txt input/expected/1.txt",
            "in/1.txt out/1.ans",
            "output_tests/1.in output_tests/1.ans",
            "input.1 output.1",
        ] {
            assert_eq!(found_pairs(paths).unwrap(), [paths]);
        }
    }

    #[test]
    fn names_that_can_be_read_in_two_ways_are_refused() {
        for paths in [
            "a_in_b_in.txt a_in_b_out.txt a_out_b_in.txt a_out_b_out.txt",
            "input_1.txt input-1.txt output1.txt",
        ] {
            let error = found_pairs(paths).unwrap_err().to_string();
            assert!(error.starts_with("cannot tell which files"), "{error}");
        }
    }
}
