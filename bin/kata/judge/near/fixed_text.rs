//! Learns which text in a kata's answers is **fixed** and which is **computed**. Fixed text does
//! not depend on the input, like `Welcome back`. Computed text depends on the input, like a
//! player's name. This module learns from the answers and from the statement (the text of the
//! task).

use std::collections::{HashMap, HashSet};

use anyhow::Result;

use super::line::{self, Line, TokenKind};
use crate::judge::compare;
use crate::katas::{Case, Kata};

/// We check whether only the wording of an output is wrong if the output and the answer each have
/// at most this many bytes. A longer output that differs from the answer is simply wrong.
pub const MAX_COMPARED_TEXT_BYTES: usize = 2 << 20;

/// The text in a kata's answers that does not depend on the input.
#[derive(Default)]
pub struct FixedText {
    /// The words that do not depend on the input, in lower case.
    words: HashSet<String>,
    /// All the letters in the text of the task, in lower case, with nothing between them.
    task_text_letters: String,
    /// Every line of every answer, without spaces, and with `#` in place of each number or name.
    /// For example, `You have 30 OC.` is stored as `Youhave#OC.`.
    lines_without_spaces: HashSet<String>,
    /// Every line of every answer, as lower-case letters only, and without its numbers and names.
    /// For example, `You have 30 OC.` is stored as `youhaveoc`.
    lines_as_letters: HashSet<String>,
    /// For each line of the answers, the numbers that were seen in that line. The key is the line
    /// with `#` in place of each number or name, such as `youhave#oc` (see [`Line::pattern`]).
    numbers_by_line: HashMap<String, SeenNumbers>,
}

/// Records whether a line has the same numbers each time that it appears in the answers.
enum SeenNumbers {
    Once(Vec<String>),
    AlwaysTheSame(Vec<String>),
    Different,
}

/// Counts the answers that contain one word.
#[derive(Default)]
struct WordOccurrences {
    answer_count: usize,
    /// The number of cases that have the word in their answer, but not in their input.
    not_from_input_count: usize,
    /// The number of cases that have the word in their answer, and are shown as examples in the
    /// text of the task.
    example_count: usize,
}

impl FixedText {
    pub fn from_kata(kata: &Kata) -> Result<FixedText> {
        let mut cases = Vec::new();
        for case in &kata.cases {
            if case.answer.read()?.len() <= MAX_COMPARED_TEXT_BYTES {
                cases.push(case);
            }
        }
        let mut fixed = FixedText {
            words: words_independent_of_input(&kata.statement, &cases)?,
            task_text_letters: line::letters(&kata.statement),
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
        self.lines_without_spaces
            .insert(line.pattern_without_spaces());
        self.lines_as_letters.insert(line.letters());
        let pattern = line.pattern(true);
        let seen = match self.numbers_by_line.get(&pattern) {
            None => SeenNumbers::Once(line.numbers),
            Some(SeenNumbers::Once(numbers) | SeenNumbers::AlwaysTheSame(numbers))
                if *numbers == line.numbers =>
            {
                SeenNumbers::AlwaysTheSame(line.numbers)
            }
            Some(_) => SeenNumbers::Different,
        };
        self.numbers_by_line.insert(pattern, seen);
    }

    /// Splits an answer into lines. A blank line does not get its own `Line`: it is added to the
    /// end of the line before it.
    pub fn split_into_lines(&self, answer: &[u8]) -> Vec<Line> {
        let text = trim_text(answer);
        let tokens = line::tokens(&text);
        let is_a_break = |token: &line::Token<'_>| token.kind == TokenKind::LineBreak;
        let lines = tokens.chunk_by(|first, second| !is_a_break(first) || is_a_break(second));
        let is_computed = |word: &str| !self.words.contains(&word.to_lowercase());
        lines.map(|line| Line::new(line, is_computed)).collect()
    }

    /// Whether any of the kata's answers has a line with the same words as `line`. Numbers, names,
    /// letter case and punctuation are ignored.
    pub fn has_line_with_same_words(&self, line: &Line) -> bool {
        let letters = line.letters();
        !letters.is_empty() && self.lines_as_letters.contains(&letters)
    }

    /// Whether any of the kata's answers has a line that equals `line`, including letter case and
    /// punctuation. Numbers, names and spaces are ignored.
    pub fn has_line_with_same_spelling(&self, line: &Line) -> bool {
        self.lines_without_spaces
            .contains(&line.pattern_without_spaces())
    }

    /// Whether nothing in `line` depends on the input. A line with a number may still give true.
    /// For example, the 100 in `First to 100 wins.` is the same in every case.
    pub fn is_independent_of_input(&self, line: &Line) -> bool {
        let seen = self.numbers_by_line.get(&line.pattern(true));
        let has_fixed_numbers = matches!(seen, Some(SeenNumbers::AlwaysTheSame(_)))
            && line.is_a_sentence()
            && line.computed_words.is_empty()
            && self.is_in_the_task_text(line);
        !line.has_numbers_or_computed_words() || has_fixed_numbers
    }

    /// Whether the words of this line appear in the statement (the text of the task).
    pub fn is_in_the_task_text(&self, line: &Line) -> bool {
        let is_given = |part: &String| self.task_text_letters.contains(&line::letters(part));
        !line.letters().is_empty() && line.text_parts.iter().all(is_given)
    }
}

/// Returns the text without spaces at the ends of its lines, and without blank lines at its start
/// and its end.
pub fn trim_text(text: &[u8]) -> String {
    let lines = compare::lines(text, false).skip_while(|line| line.is_empty());
    Vec::from_iter(lines.map(String::from_utf8_lossy)).join("\n")
}

/// Returns the words that do not depend on the input. A word is included if it appears in
/// `statement` (the text of the task), or if several cases have it in their answer but not in their
/// input.
fn words_independent_of_input(statement: &str, cases: &[&Case]) -> Result<HashSet<String>> {
    let statement_values = words_and_numbers(statement);
    let mut counts: HashMap<String, WordOccurrences> = HashMap::new();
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
            count.answer_count += 1;
            count.not_from_input_count += usize::from(!is_from_input);
            count.example_count += usize::from(is_an_example);
        }
    }

    // A word in the text of the task may still depend on the input. For example, the text may say
    // `For hello, print olleh`, or may contain a player's name by chance. So we leave out a word
    // that appears in only one case's answer, in two situations: the case is an example in the
    // text, or the word is also in the case's input.
    let seems_computed = |count: &WordOccurrences| {
        count.answer_count == 1 && (count.example_count == 1 || count.not_from_input_count == 0)
    };
    let mut fixed: HashSet<String> = line::words(statement)
        .filter(|word| !counts.get(word).is_some_and(seems_computed))
        .collect();
    counts.retain(|_, count| count.not_from_input_count > 1);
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
