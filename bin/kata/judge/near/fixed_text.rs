//! Learns from a kata's statement and answers which text is **fixed** and which is **computed**.
//! Fixed text does not depend on the input, like `Welcome back`. Computed text does, like a
//! player's name.

use std::collections::{HashMap, HashSet};

use anyhow::Result;

use super::line::{self, Line, TokenKind};
use crate::judge::compare;
use crate::katas::{Case, Kata};

/// An answer or an output that is longer than this many bytes is not searched for slips
/// (differences in wording only).
pub const MAX_TEXT_BYTES: usize = 2 << 20;

/// The text in a kata's answers that does not depend on the input.
#[derive(Default)]
pub struct FixedText {
    /// The words that do not depend on the input, in lower case.
    words: HashSet<String>,
    statement_letters: String,
    /// Every line of every answer, without its spaces, and with `#` in place of each value.
    spellings: HashSet<String>,
    /// Every line of every answer, with only the letters of its fixed words, in lower case.
    letters: HashSet<String>,
    /// The [`Line::pattern`] of every line of every answer, with the numbers that were seen in it.
    patterns: HashMap<String, SeenNumbers>,
}

/// Records whether a line has the same numbers each time that it appears in the answers.
enum SeenNumbers {
    Once(Vec<String>),
    AlwaysTheSame(Vec<String>),
    Different,
}

/// Counts the answers that contain one word.
#[derive(Default)]
struct WordCount {
    answers: usize,
    /// How many of those answers belong to a case whose input does not contain the word.
    not_from_input: usize,
    /// How many of those answers belong to a case that the statement shows as an example.
    examples: usize,
}

impl FixedText {
    pub fn from_kata(kata: &Kata) -> Result<FixedText> {
        let mut cases = Vec::new();
        for case in &kata.cases {
            if case.answer.read()?.len() <= MAX_TEXT_BYTES {
                cases.push(case);
            }
        }
        let mut fixed = FixedText {
            words: fixed_words(&kata.statement, &cases)?,
            statement_letters: line::letters(&kata.statement),
            ..FixedText::default()
        };
        for case in cases {
            for line in fixed.split_into_lines(&case.answer.read()?) {
                fixed.add_line(line);
            }
        }
        Ok(fixed)
    }

    fn add_line(&mut self, line: Line) {
        self.spellings.insert(line.spelling());
        self.letters.insert(line.letters());
        let pattern = line.pattern(true);
        let seen = match self.patterns.get(&pattern) {
            None => SeenNumbers::Once(line.numbers),
            Some(SeenNumbers::Once(numbers) | SeenNumbers::AlwaysTheSame(numbers))
                if *numbers == line.numbers =>
            {
                SeenNumbers::AlwaysTheSame(line.numbers)
            }
            Some(_) => SeenNumbers::Different,
        };
        self.patterns.insert(pattern, seen);
    }

    /// Splits an answer into lines. A blank line is a part of the line before it.
    pub fn split_into_lines(&self, answer: &[u8]) -> Vec<Line> {
        let text = trim_text(answer);
        let tokens = line::tokens(&text);
        let is_a_break = |token: &line::Token<'_>| token.kind == TokenKind::LineBreak;
        let lines = tokens.chunk_by(|first, second| !is_a_break(first) || is_a_break(second));
        let is_computed = |word: &str| !self.words.contains(&word.to_lowercase());
        lines.map(|line| Line::new(line, is_computed)).collect()
    }

    /// Whether some answer has a line with the same words. Values (numbers and names), letter case
    /// and punctuation are ignored.
    pub fn has_the_words_of(&self, line: &Line) -> bool {
        let letters = line.letters();
        !letters.is_empty() && self.letters.contains(&letters)
    }

    /// Whether some answer has a line that is spelled in the same way. Values (numbers and names)
    /// and spaces are ignored.
    pub fn has_the_spelling_of(&self, line: &Line) -> bool {
        self.spellings.contains(&line.spelling())
    }

    /// Whether this line contains nothing that depends on the case. For example, the 100 in
    /// `First to 100 wins.` is the same in every case.
    pub fn is_all_fixed(&self, line: &Line) -> bool {
        let seen = self.patterns.get(&line.pattern(true));
        let has_fixed_numbers = matches!(seen, Some(SeenNumbers::AlwaysTheSame(_)))
            && line.is_a_sentence()
            && line.computed_words.is_empty()
            && self.is_in_the_statement(line);
        !line.has_values() || has_fixed_numbers
    }

    /// Whether the words of this line appear in the statement (the text of the task).
    pub fn is_in_the_statement(&self, line: &Line) -> bool {
        let is_given = |part: &String| self.statement_letters.contains(&line::letters(part));
        !line.letters().is_empty() && line.parts.iter().all(is_given)
    }
}

/// Returns the text without spaces at the ends of its lines, and without blank lines at its start
/// and its end.
pub fn trim_text(text: &[u8]) -> String {
    let lines = compare::lines(text, false).skip_while(|line| line.is_empty());
    Vec::from_iter(lines.map(String::from_utf8_lossy)).join("\n")
}

/// Returns the words that do not depend on the input. These are the words that several answers
/// share, and the words of the statement.
fn fixed_words(statement: &str, cases: &[&Case]) -> Result<HashSet<String>> {
    let statement_values = words_and_numbers(statement);
    let mut counts: HashMap<String, WordCount> = HashMap::new();
    for case in cases {
        let mut input = case.input.text()?;
        let is_an_example =
            input.len() <= statement.len() && statement_values.contains(&words_and_numbers(&input));
        for file in case.files_before.values() {
            input += &file.text()?;
        }
        let input: HashSet<String> = line::words(&input).collect();
        for word in HashSet::<String>::from_iter(line::words(&case.answer.text()?)) {
            let is_from_input = input.contains(&word);
            let count = counts.entry(word).or_default();
            count.answers += 1;
            count.not_from_input += usize::from(!is_from_input);
            count.examples += usize::from(is_an_example);
        }
    }

    // A word in the statement is not always fixed. It may be a computed word in an example, or be
    // there by chance. So we reject a word that is in only one answer, if that answer is an example
    // in the statement, or if the word is also in that case's input.
    let seems_computed = |count: &WordCount| {
        count.answers == 1 && (count.examples == 1 || count.not_from_input == 0)
    };
    let mut fixed: HashSet<String> = line::words(statement)
        .filter(|word| !counts.get(word).is_some_and(seems_computed))
        .collect();
    counts.retain(|_, count| count.not_from_input > 1);
    fixed.extend(counts.into_keys());
    Ok(fixed)
}

/// Returns only the words and numbers of a text, with spaces around them. For example, `a=1`
/// becomes `" a 1 "`.
fn words_and_numbers(text: &str) -> String {
    let pieces = text.split(|c: char| !c.is_alphanumeric());
    let pieces = Vec::from_iter(pieces.filter(|piece| !piece.is_empty()));
    format!(" {} ", pieces.join(" "))
}
