//! Pairs each line of an answer with what a program printed for it.
//!
//! A program may have changed the words of a line, left out a line, added a line, or put its line
//! breaks in other places. So this module uses a backtracking search: it chooses the most likely
//! next pair, and tries another pair if the remaining lines cannot be paired. Two lines with
//! different numbers or names are never paired. So the search fails if the output has a wrong
//! number.

use std::collections::HashSet;

use strsim::damerau_levenshtein;

use super::fixed_text::FixedText;
use super::line::{Line, Token, TokenKind};
use crate::katas::questions::is_a_question;

const MAX_TYPOS_IN_A_LINE: usize = 2;
/// Searching a long line is slow: a line that is twice as long takes four times as long. So we look
/// for typos only in a line with at most this many letters. We also look for the end of a prompt
/// only in this many tokens (words, numbers, symbols and spaces).
const MAX_SEARCHED_LINE_LENGTH: usize = 300;
/// Limits the time of the search for pairs of lines. For an answer with `n` lines, the search fails
/// after about `n` times this many tries.
const MAX_TRIES_PER_LINE: usize = 20;
/// The similarity of two lines is a number from 0 (nothing in common) to 1 (equal). Even unrelated
/// lines share a few letters by chance, so a similarity below this value is treated as 0.
const MIN_SIMILARITY: f64 = 0.4;

/// A line of the answer together with what the program printed for it. One of the two is absent if
/// the program left out a line or added a line.
pub enum LinePair<'a> {
    /// The program printed exactly this line.
    Identical(&'a Line),
    Changed {
        expected: &'a Line,
        found: Line,
    },
    Missing(&'a Line),
    Added(Line),
}

/// A position in the search: the next line of the answer, and the next token (word, number, symbol
/// or white space) of the output. Everything before them is already paired.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct SearchPosition {
    answer_line: usize,
    output_token: usize,
}

/// One choice that the search can make: the next pair of lines, and the position after that pair.
type PairAndNextPosition<'a> = (LinePair<'a>, SearchPosition);

/// Pairs each line of `answer` with what the program printed for it. Returns `None` if that is not
/// possible, for example because the output has a wrong number.
pub fn pair_lines<'a>(
    answer: &'a [Line],
    output: &[Token<'_>],
    fixed: &FixedText,
) -> Option<Vec<LinePair<'a>>> {
    let search = PairingSearch {
        answer,
        output,
        fixed_text: fixed,
    };
    let mut tried = HashSet::new();
    let mut pairs = Vec::new();
    // At each position, several pairs may be possible. For each position on the current path, this
    // stack keeps the pairs that we have not tried yet, so that we can go back and try them.
    let mut untried = vec![search
        .possible_next_pairs(SearchPosition::default())
        .into_iter()];
    while tried.len() < MAX_TRIES_PER_LINE * (answer.len() + 1) {
        let Some((pair, cursor)) = untried.last_mut()?.next() else {
            untried.pop();
            pairs.pop();
            continue;
        };
        if tried.insert(cursor) {
            pairs.push(pair);
            if cursor.answer_line == answer.len() && cursor.output_token == output.len() {
                return Some(pairs);
            }
            untried.push(search.possible_next_pairs(cursor).into_iter());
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
    // We allow at most one typo for every three letters. For example, `lose` and `love` differ by
    // one typo, but `lose` and `live` are different words.
    let allowed = MAX_TYPOS_IN_A_LINE.min(expected.chars().count() / 3);
    let is_short = expected.len().max(found.len()) <= MAX_SEARCHED_LINE_LENGTH;
    let typos = is_short.then(|| damerau_levenshtein(&expected, &found));
    typos.filter(|typos| *typos <= allowed)
}

/// The data for the search that pairs the lines of an answer with a program's output.
struct PairingSearch<'a, 'b> {
    answer: &'a [Line],
    output: &'b [Token<'b>],
    fixed_text: &'b FixedText,
}

impl<'a> PairingSearch<'a, '_> {
    /// Returns the ways to pair the answer with the output at the position `at`. The most likely
    /// way is first.
    fn possible_next_pairs(&self, at: SearchPosition) -> Vec<PairAndNextPosition<'a>> {
        let Some(expected) = self.answer.get(at.answer_line) else {
            return Vec::from_iter(self.match_added_line(at));
        };
        let line_end = self.next_line_start(at.output_token);
        let tokens = &self.output[at.output_token..line_end];
        if String::from_iter(tokens.iter().map(|token| token.text)) == expected.text {
            let after = SearchPosition {
                answer_line: at.answer_line + 1,
                output_token: line_end,
            };
            return vec![(LinePair::Identical(expected), after)];
        }
        let rest_of_line = expected.parse_printed_line(tokens);
        if self.matches_a_different_answer_line(expected, &rest_of_line)
            && !rest_of_line.letters().is_empty()
        {
            // The program printed a line that belongs somewhere else in the answers, so we must not
            // accept it as the expected line in other words. Two possibilities remain. The expected
            // line may be a question that the program printed with more output on the same line. Or
            // the expected line is missing.
            let question = self
                .match_same_words(at)
                .filter(|_| is_a_question(&expected.text));
            return question
                .into_iter()
                .chain(self.match_missing_line(at))
                .collect();
        }

        // Here are three more possibilities: the program changed the line, added a line, or left
        // out the line. We try first the possibility whose lines are most similar. The sort keeps
        // equal items in their order, so if all similarities are 0, "changed" is first.
        let mut others = [
            (
                self.similarity(at.answer_line, at.output_token),
                self.match_changed_line(at, line_end),
            ),
            (
                self.similarity(at.answer_line, line_end),
                self.match_added_line(at),
            ),
            (
                self.similarity(at.answer_line + 1, at.output_token),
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

    /// Finds the expected line in the output, and allows other spacing, letter case or punctuation,
    /// or a typo. The text that is found may end in the middle of a line of output, or cover
    /// several lines.
    fn match_same_words(&self, at: SearchPosition) -> Option<PairAndNextPosition<'a>> {
        let expected = self.answer.get(at.answer_line)?;
        let count_letters = |text: &str| text.chars().filter(|c| c.is_alphabetic()).count();
        let wanted_letters = count_letters(&expected.text);
        let (mut letters, mut numbers) = (0, 0);
        let mut candidates = Vec::new();
        for (end, token) in (at.output_token + 1..).zip(&self.output[at.output_token..]) {
            letters += count_letters(token.text);
            numbers += usize::from(token.kind == TokenKind::Number);
            let is_too_long =
                numbers > expected.numbers.len() || letters > wanted_letters + MAX_TYPOS_IN_A_LINE;
            if is_too_long || candidates.len() > MAX_SEARCHED_LINE_LENGTH {
                break;
            }
            let is_long_enough = numbers == expected.numbers.len()
                && letters + MAX_TYPOS_IN_A_LINE >= wanted_letters;
            if is_long_enough && self.is_possible_line_end(end) {
                candidates.push(end);
            }
        }

        let ranked = candidates.into_iter().filter_map(|end| {
            let found = expected.parse_printed_line(&self.output[at.output_token..end]);
            let ends_in_a_space = found.text.ends_with(char::is_whitespace);
            let typos = count_typos(expected, &found)?;
            let rank = (typos, !self.is_a_line_start(end), !ends_in_a_space);
            Some((rank, self.match_changed_line(at, end)?))
        });
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, best)| best)
    }

    /// Finds a question that the program printed in other words and with no line break after it.
    /// For example, the answer has the lines `Play again? (y/n)` and `Goodbye.`, and the program
    /// printed `Another game? Goodbye.`.
    fn match_reworded_question(&self, at: SearchPosition) -> Option<PairAndNextPosition<'a>> {
        if !is_a_question(&self.answer[at.answer_line].text) {
            return None;
        }
        let line = at.answer_line + 1;
        let starts_the_next = |&token: &usize| {
            self.match_same_words(SearchPosition {
                answer_line: line,
                output_token: token,
            })
            .is_some()
        };
        let mut ends = self
            .possible_ends_in_line(at.output_token)
            .filter(starts_the_next);
        ends.find_map(|end| self.match_changed_line(at, end))
    }

    /// Pairs the next line of the answer with the output's tokens from `at` up to `end`. Returns
    /// `None` if those tokens have a different meaning, for example because a number or a name is
    /// wrong.
    fn match_changed_line(
        &self,
        at: SearchPosition,
        end: usize,
    ) -> Option<PairAndNextPosition<'a>> {
        let expected = &self.answer[at.answer_line];
        let mut found = expected.parse_printed_line(&self.output[at.output_token..end]);
        if at.answer_line + 1 == self.answer.len() || end == self.output.len() {
            // The white space at the very end of the answer or the output does not matter. So we
            // give the printed line the same final white space as the expected line.
            found.text = copy_final_white_space(&expected.text, &found.text);
            let last = found.text_parts.len() - 1;
            found.text_parts[last] =
                copy_final_white_space(&expected.text, &found.text_parts[last]);
        }

        let has_its_numbers = found.numbers == expected.numbers
            || found.numbers.is_empty() && self.fixed_text.is_independent_of_input(expected);
        let has_its_picture = if expected.has_only_symbols() {
            found.text == expected.text
        } else {
            !expected.contains_symbol_picture() || found.symbols() == expected.symbols()
        };
        let keeps_the_meaning = has_its_numbers
            && has_its_picture
            && end > at.output_token
            && found.computed_words == expected.computed_words
            && found.has_only_symbols() == expected.has_only_symbols()
            && !self.matches_a_different_answer_line(expected, &found);
        let after = SearchPosition {
            answer_line: at.answer_line + 1,
            output_token: end,
        };
        keeps_the_meaning.then_some((LinePair::Changed { expected, found }, after))
    }

    fn matches_a_different_answer_line(&self, expected: &Line, found: &Line) -> bool {
        let has_other_words = found.letters() != expected.letters();
        let has_other_spelling =
            found.pattern_without_spaces() != expected.pattern_without_spaces();
        has_other_words && self.fixed_text.has_line_with_same_words(found)
            || has_other_spelling && self.fixed_text.has_line_with_same_spelling(found)
    }

    fn match_missing_line(&self, at: SearchPosition) -> Option<PairAndNextPosition<'a>> {
        let expected = &self.answer[at.answer_line];
        let has_only_symbols = expected.has_only_symbols() || expected.contains_symbol_picture();
        let after = SearchPosition {
            answer_line: at.answer_line + 1,
            ..at
        };
        let may_be_missing = self.fixed_text.is_independent_of_input(expected) && !has_only_symbols;
        may_be_missing.then_some((LinePair::Missing(expected), after))
    }

    /// Treats the next piece of output as extra text that the answer does not have. The piece must
    /// be a whole line, or the rest of a line after a question.
    fn match_added_line(&self, at: SearchPosition) -> Option<PairAndNextPosition<'a>> {
        let follows_a_question = self.answer[..at.answer_line]
            .last()
            .is_some_and(|line| is_a_question(&line.text));
        let may_start = self.is_a_line_start(at.output_token) || follows_a_question;
        self.match_added_text(at, self.next_line_start(at.output_token))
            .filter(|_| may_start)
    }

    /// Finds an added prompt, such as `Enter a number: `, in front of the expected line.
    fn match_added_prompt(&self, at: SearchPosition) -> Option<PairAndNextPosition<'a>> {
        let is_after_a_prompt = |&token: &usize| {
            let before = self.output[at.output_token..token].iter();
            let mut before = before.filter(|it| it.kind != TokenKind::Space);
            let last = before.next_back();
            last.is_some_and(|it| [":", "?", ">"].contains(&it.text))
                && self
                    .match_same_words(SearchPosition {
                        output_token: token,
                        ..at
                    })
                    .is_some()
        };
        self.match_added_text(
            at,
            self.possible_ends_in_line(at.output_token)
                .find(is_after_a_prompt)?,
        )
    }

    fn match_added_text(&self, at: SearchPosition, end: usize) -> Option<PairAndNextPosition<'a>> {
        let line = Line::new(&self.output[at.output_token..end], |_| false);
        let is_own_text = if line.has_only_symbols() {
            // A line with only symbols, such as `=====`, is usually a decoration. But next to a
            // picture made of symbols, such as a triangle of `*`, the line would change the
            // picture. So we do not accept it there.
            let beside = self.answer.iter().skip(at.answer_line.saturating_sub(1));
            end > at.output_token && !beside.take(2).any(Line::has_only_symbols)
        } else {
            !line.letters().is_empty() && !self.fixed_text.has_line_with_same_words(&line)
        };
        is_own_text.then_some((
            LinePair::Added(line),
            SearchPosition {
                output_token: end,
                ..at
            },
        ))
    }

    /// Compares the answer's line with the index `line` and the output's line that starts at the
    /// index `token`. Returns a number from 0 (not similar) to 1 (equal).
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

    /// Returns the token indices at which a line of the answer may end, inside the line of output
    /// that continues from `start`. A program may print two lines of the answer with no line break
    /// between them.
    fn possible_ends_in_line(&self, start: usize) -> impl Iterator<Item = usize> + '_ {
        let inside = (start + 1..self.next_line_start(start)).take(MAX_SEARCHED_LINE_LENGTH);
        inside.filter(|end| self.is_possible_line_end(*end))
    }

    /// Whether a line of output starts at the token with the index `at`. The result is also true if
    /// `at` is the end of the output.
    fn is_a_line_start(&self, at: usize) -> bool {
        let is_a_break = |at: usize| self.output[at].kind == TokenKind::LineBreak;
        at == 0 || at == self.output.len() || is_a_break(at - 1) && !is_a_break(at)
    }

    /// Whether a line of the answer may end just before the token with the index `end`. A word
    /// stays together with the symbols and spaces after it. So in `Again? Bye`, a line may end
    /// before `Bye`, but not before the `?` or the space.
    fn is_possible_line_end(&self, end: usize) -> bool {
        use TokenKind::{Number, Space, Symbol, Word};
        self.is_a_line_start(end)
            || matches!(
                (self.output[end - 1].kind, self.output[end].kind),
                (Space, Symbol | Word | Number) | (Symbol, Word | Number)
            )
    }
}

/// Returns `text`, with its final white space replaced by the final white space of `model`.
fn copy_final_white_space(model: &str, text: &str) -> String {
    format!("{}{}", text.trim_end(), &model[model.trim_end().len()..])
}
