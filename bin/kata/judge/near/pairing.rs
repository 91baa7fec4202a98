//! Pairs each line of an answer with what a program printed for it.
//!
//! A program may have changed the words of a line, omitted a line, added a line, or put its line
//! breaks in other places. So this is a backtracking search: it takes the most likely next pair,
//! and goes back if the rest cannot be paired. Lines with different values are never paired, so an
//! output with a wrong number cannot be paired with the answer.

use std::collections::HashSet;

use strsim::damerau_levenshtein;

use super::fixed_text::FixedText;
use super::line::{Line, Token, TokenKind};
use crate::katas::questions::is_a_question;

const MAX_TYPOS_IN_A_LINE: usize = 2;
/// A search in a long line is slow: a line that is twice as long takes four times as long. So we do
/// not look for typos in a line with more letters than this, or for a prompt with more tokens than
/// this.
const MAX_SEARCH_LENGTH: usize = 300;
/// The search stops when it has tried this many positions for each line of the answer, on average.
const MAX_TRIES_PER_LINE: usize = 20;
/// Any two lines share a few letters by chance, so a similarity below this value is treated as 0.
const MIN_SIMILARITY: f64 = 0.4;

pub enum Pair<'a> {
    /// The program printed exactly this line.
    Right(&'a Line),
    Changed {
        expected: &'a Line,
        found: Line,
    },
    Missing(&'a Line),
    Added(Line),
}

/// How much of the answer and of the output has been paired.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Cursor {
    line: usize,
    token: usize,
}

/// One move of the search: a pair of lines, and the position at which the search continues.
type SearchMove<'a> = (Pair<'a>, Cursor);

/// Pairs all lines. Returns `None` if the output differs from the answer in more than its wording.
pub fn pair_lines<'a>(
    answer: &'a [Line],
    output: &[Token<'_>],
    fixed: &FixedText,
) -> Option<Vec<Pair<'a>>> {
    let search = Search {
        answer,
        output,
        fixed,
    };
    let mut tried = HashSet::new();
    let mut pairs = Vec::new();
    // At each step we choose one of several possible pairs. This stack remembers the other choices
    // of each step, so that we can go back and try them.
    let mut untried = vec![search.possible_moves(Cursor::default()).into_iter()];
    while tried.len() < MAX_TRIES_PER_LINE * (answer.len() + 1) {
        let Some((pair, cursor)) = untried.last_mut()?.next() else {
            untried.pop();
            pairs.pop();
            continue;
        };
        if tried.insert(cursor) {
            pairs.push(pair);
            if cursor.line == answer.len() && cursor.token == output.len() {
                return Some(pairs);
            }
            untried.push(search.possible_moves(cursor).into_iter());
        }
    }
    None
}

/// Returns the number of typos, or `None` if too many letters differ.
pub fn count_typos(expected: &Line, found: &Line) -> Option<usize> {
    let (expected, found) = (expected.letters(), found.letters());
    if expected == found {
        return Some(0);
    }
    // We allow fewer typos in a short line. If two letters in a word of four letters differ, it is
    // a different word.
    let allowed = MAX_TYPOS_IN_A_LINE.min(expected.chars().count() / 3);
    let is_short = expected.len().max(found.len()) <= MAX_SEARCH_LENGTH;
    let typos = is_short.then(|| damerau_levenshtein(&expected, &found));
    typos.filter(|typos| *typos <= allowed)
}

struct Search<'a, 'b> {
    answer: &'a [Line],
    output: &'b [Token<'b>],
    fixed: &'b FixedText,
}

impl<'a> Search<'a, '_> {
    /// Returns the possible next moves, with the most likely one first.
    fn possible_moves(&self, at: Cursor) -> Vec<SearchMove<'a>> {
        let Some(expected) = self.answer.get(at.line) else {
            return Vec::from_iter(self.match_added_line(at));
        };
        let line_end = self.next_line_start(at.token);
        let tokens = &self.output[at.token..line_end];
        if String::from_iter(tokens.iter().map(|token| token.text)) == expected.text {
            let after = Cursor {
                line: at.line + 1,
                token: line_end,
            };
            return vec![(Pair::Right(expected), after)];
        }
        let rest_of_line = expected.parse_printed_line(tokens);
        if self.is_another_answer(expected, &rest_of_line) && !rest_of_line.letters().is_empty() {
            // The printed line looks like a different line of some answer. But it may still start
            // with the expected question, and have the next output on the same line.
            let question = self
                .match_same_words(at)
                .filter(|_| is_a_question(&expected.text));
            return question
                .into_iter()
                .chain(self.match_missing_line(at))
                .collect();
        }

        // The sort keeps equal items in their order. So if all three similarities are 0, we first
        // assume that the program changed the words of the line.
        let mut others = [
            (
                self.similarity(at.line, at.token),
                self.match_changed_line(at, line_end),
            ),
            (
                self.similarity(at.line, line_end),
                self.match_added_line(at),
            ),
            (
                self.similarity(at.line + 1, at.token),
                self.match_missing_line(at),
            ),
        ];
        others.sort_by(|first, second| second.0.total_cmp(&first.0));
        let likely = [
            self.match_same_words(at),
            self.match_added_prompt(at),
            self.match_reworded_question(at),
        ];
        let all = likely.into_iter().chain(others.map(|(_, other)| other));
        all.flatten().collect()
    }

    /// Finds the expected line when it is printed with other spacing, letter case or punctuation,
    /// or with a typo. The match may end in the middle of a line of output, or cover several lines.
    fn match_same_words(&self, at: Cursor) -> Option<SearchMove<'a>> {
        let expected = self.answer.get(at.line)?;
        let count_letters = |text: &str| text.chars().filter(|c| c.is_alphabetic()).count();
        let wanted_letters = count_letters(&expected.text);
        let (mut letters, mut numbers) = (0, 0);
        let mut candidates = Vec::new();
        for (end, token) in (at.token + 1..).zip(&self.output[at.token..]) {
            letters += count_letters(token.text);
            numbers += usize::from(token.kind == TokenKind::Number);
            let is_too_long =
                numbers > expected.numbers.len() || letters > wanted_letters + MAX_TYPOS_IN_A_LINE;
            if is_too_long || candidates.len() > MAX_SEARCH_LENGTH {
                break;
            }
            let is_long_enough = numbers == expected.numbers.len()
                && letters + MAX_TYPOS_IN_A_LINE >= wanted_letters;
            if is_long_enough && self.may_end_at(end) {
                candidates.push(end);
            }
        }

        let ranked = candidates.into_iter().filter_map(|end| {
            let found = expected.parse_printed_line(&self.output[at.token..end]);
            let ends_in_a_space = found.text.ends_with(char::is_whitespace);
            let typos = count_typos(expected, &found)?;
            let rank = (typos, !self.is_a_line_start(end), !ends_in_a_space);
            Some((rank, self.match_changed_line(at, end)?))
        });
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, best)| best)
    }

    /// Finds a question that the program printed in different words, and with no line break before
    /// the next line of the answer.
    fn match_reworded_question(&self, at: Cursor) -> Option<SearchMove<'a>> {
        if !is_a_question(&self.answer[at.line].text) {
            return None;
        }
        let line = at.line + 1;
        let starts_the_next =
            |&token: &usize| self.match_same_words(Cursor { line, token }).is_some();
        let mut ends = self.possible_ends_in_line(at.token).filter(starts_the_next);
        ends.find_map(|end| self.match_changed_line(at, end))
    }

    /// Pairs a line of the answer with the output up to `end`, and returns that move. Returns
    /// `None` if the output has a different meaning.
    fn match_changed_line(&self, at: Cursor, end: usize) -> Option<SearchMove<'a>> {
        let expected = &self.answer[at.line];
        let mut found = expected.parse_printed_line(&self.output[at.token..end]);
        if at.line + 1 == self.answer.len() || end == self.output.len() {
            // Line breaks at the very end of the output are ignored.
            found.text = with_ending_of(&expected.text, &found.text);
            let last = found.parts.len() - 1;
            found.parts[last] = with_ending_of(&expected.text, &found.parts[last]);
        }

        let has_its_numbers = found.numbers == expected.numbers
            || found.numbers.is_empty() && self.fixed.is_all_fixed(expected);
        let has_its_picture = if expected.is_a_picture() {
            found.text == expected.text
        } else {
            !expected.has_a_picture() || found.symbols() == expected.symbols()
        };
        let keeps_the_meaning = has_its_numbers
            && has_its_picture
            && end > at.token
            && found.computed_words == expected.computed_words
            && found.is_a_picture() == expected.is_a_picture()
            && !self.is_another_answer(expected, &found);
        let after = Cursor {
            line: at.line + 1,
            token: end,
        };
        keeps_the_meaning.then_some((Pair::Changed { expected, found }, after))
    }

    fn is_another_answer(&self, expected: &Line, found: &Line) -> bool {
        let has_other_words = found.letters() != expected.letters();
        let has_other_spelling = found.spelling() != expected.spelling();
        has_other_words && self.fixed.has_the_words_of(found)
            || has_other_spelling && self.fixed.has_the_spelling_of(found)
    }

    fn match_missing_line(&self, at: Cursor) -> Option<SearchMove<'a>> {
        let expected = &self.answer[at.line];
        let is_a_picture = expected.is_a_picture() || expected.has_a_picture();
        let after = Cursor {
            line: at.line + 1,
            ..at
        };
        let may_be_missing = self.fixed.is_all_fixed(expected) && !is_a_picture;
        may_be_missing.then_some((Pair::Missing(expected), after))
    }

    /// Treats some output as text that the program added. The text is a whole line, or the rest of
    /// a line after a question.
    fn match_added_line(&self, at: Cursor) -> Option<SearchMove<'a>> {
        let follows_a_question = self.answer[..at.line]
            .last()
            .is_some_and(|line| is_a_question(&line.text));
        let may_start = self.is_a_line_start(at.token) || follows_a_question;
        self.match_added_text(at, self.next_line_start(at.token))
            .filter(|_| may_start)
    }

    /// Finds an added prompt, such as `Enter a number: `, in front of the expected line.
    fn match_added_prompt(&self, at: Cursor) -> Option<SearchMove<'a>> {
        let is_after_a_prompt = |&token: &usize| {
            let before = self.output[at.token..token].iter();
            let mut before = before.filter(|it| it.kind != TokenKind::Space);
            let last = before.next_back();
            last.is_some_and(|it| [":", "?", ">"].contains(&it.text))
                && self.match_same_words(Cursor { token, ..at }).is_some()
        };
        self.match_added_text(
            at,
            self.possible_ends_in_line(at.token)
                .find(is_after_a_prompt)?,
        )
    }

    fn match_added_text(&self, at: Cursor, end: usize) -> Option<SearchMove<'a>> {
        let line = Line::new(&self.output[at.token..end], |_| false);
        let is_own_text = if line.is_a_picture() {
            // A row of symbols next to a picture would change the picture, so it is not allowed
            // there.
            let beside = self.answer.iter().skip(at.line.saturating_sub(1));
            end > at.token && !beside.take(2).any(Line::is_a_picture)
        } else {
            !line.letters().is_empty() && !self.fixed.has_the_words_of(&line)
        };
        is_own_text.then_some((Pair::Added(line), Cursor { token: end, ..at }))
    }

    /// How similar a line of the answer and a line of the output are, from 0 to 1.
    fn similarity(&self, line: usize, token: usize) -> f64 {
        let found = Line::new(&self.output[token..self.next_line_start(token)], |_| false);
        let alike = |expected: &Line| strsim::sorensen_dice(&expected.text, &found.text);
        let similarity = self.answer.get(line).map(alike);
        similarity.filter(|it| *it >= MIN_SIMILARITY).unwrap_or(0.0)
    }

    /// Returns the index of the token that starts the next line of output. Blank lines are skipped.
    fn next_line_start(&self, start: usize) -> usize {
        let mut ends = start + 1..=self.output.len();
        ends.find(|end| self.is_a_line_start(*end)).unwrap_or(start)
    }

    /// The places inside a line of output at which a line of the answer may end.
    fn possible_ends_in_line(&self, start: usize) -> impl Iterator<Item = usize> + '_ {
        let inside = (start + 1..self.next_line_start(start)).take(MAX_SEARCH_LENGTH);
        inside.filter(|end| self.may_end_at(*end))
    }

    /// Whether a line of output starts at this token. This is also true at the end of the output.
    fn is_a_line_start(&self, at: usize) -> bool {
        let is_a_break = |at: usize| self.output[at].kind == TokenKind::LineBreak;
        at == 0 || at == self.output.len() || is_a_break(at - 1) && !is_a_break(at)
    }

    /// Whether a line of the answer may end at this token. Spaces and symbols belong to the word
    /// before them.
    fn may_end_at(&self, end: usize) -> bool {
        use TokenKind::{Number, Space, Symbol, Word};
        self.is_a_line_start(end)
            || matches!(
                (self.output[end - 1].kind, self.output[end].kind),
                (Space, Symbol | Word | Number) | (Symbol, Word | Number)
            )
    }
}

/// Returns `text`, with its final white space replaced by the final white space of `model`.
fn with_ending_of(model: &str, text: &str) -> String {
    format!("{}{}", text.trim_end(), &model[model.trim_end().len()..])
}
