//! A line of output, split into the values that depend on the input, and the words around those
//! values.
//!
//! In `Welcome back, Agent kibo! You have 30 OC.` the **values** are `kibo` and `30`. They must be
//! right. The rest is **wording**, and only the wording may differ from the answer.

use std::collections::BTreeSet;

/// A symbol is a character that is not a letter, a digit or white space. This many symbols in a
/// row, as in `[###---]`, are a picture and not punctuation.
const MIN_SYMBOLS_IN_A_PICTURE: usize = 3;
/// A real word has at least this many letters. So the `X` and `O` of a board game are not real
/// words.
const MIN_LETTERS_IN_A_WORD: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    Number,
    Word,
    Symbol,
    Space,
    LineBreak,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
}

/// Splits a text into tokens: numbers, words, symbols, spaces and line breaks. A number keeps its
/// minus sign and its decimals, so that `-5` is not `5`, and `10.5` is not `10` and `5`.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token<'_>> = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        // In `1-3`, the dash is not a minus sign.
        let follows_a_number = tokens.last().is_some_and(|it| it.kind == TokenKind::Number);
        let is_minus = first == '-' && !follows_a_number && starts_with_a_digit(&rest[1..]);
        let (kind, length) = match first {
            '\n' => (TokenKind::LineBreak, 1),
            _ if is_minus => (TokenKind::Number, 1 + number_length(&rest[1..])),
            _ if first.is_ascii_digit() => (TokenKind::Number, number_length(rest)),
            _ if is_a_letter(first) => (TokenKind::Word, prefix_length(rest, is_a_letter)),
            _ if is_a_space(first) => (TokenKind::Space, prefix_length(rest, is_a_space)),
            _ => (TokenKind::Symbol, first.len_utf8()),
        };
        let (text, after) = rest.split_at(length);
        tokens.push(Token { kind, text });
        rest = after;
    }
    tokens
}

fn is_a_letter(c: char) -> bool {
    c.is_alphanumeric() && !c.is_ascii_digit()
}

fn is_a_space(c: char) -> bool {
    c.is_whitespace() && c != '\n'
}

fn starts_with_a_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

fn prefix_length(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|c| !belongs(c)).unwrap_or(text.len())
}

fn number_length(text: &str) -> usize {
    let whole = prefix_length(text, |c| c.is_ascii_digit());
    match text[whole..].strip_prefix('.') {
        Some(decimals) if starts_with_a_digit(decimals) => {
            whole + 1 + prefix_length(decimals, |c| c.is_ascii_digit())
        }
        _ => whole,
    }
}

/// The words of a text, in lower case.
pub fn words(text: &str) -> impl Iterator<Item = String> + '_ {
    let words = text.split(|c| !is_a_letter(c));
    words.filter(|it| !it.is_empty()).map(str::to_lowercase)
}

/// The letters of a text, in lower case.
pub fn letters(text: &str) -> String {
    let letters: String = text.chars().filter(|c| is_a_letter(*c)).collect();
    letters.to_lowercase()
}

fn symbols(text: &str) -> String {
    let is_a_symbol = |c: &char| !c.is_alphanumeric() && !c.is_whitespace();
    text.chars().filter(is_a_symbol).collect()
}

#[derive(Clone, Debug)]
pub struct Line {
    /// The whole line, with its line break and any blank lines after it.
    pub text: String,
    pub numbers: Vec<String>,
    /// The values that are not numbers, such as a player's name.
    pub computed_words: Vec<String>,
    /// The wording before the first value, between each two values, and after the last.
    pub parts: Vec<String>,
}

impl Line {
    pub fn new(tokens: &[Token<'_>], mut is_computed: impl FnMut(&str) -> bool) -> Line {
        let (mut numbers, mut computed_words) = (Vec::new(), Vec::new());
        let (mut parts, mut part) = (Vec::new(), String::new());
        for token in tokens {
            let values = match token.kind {
                TokenKind::Number => &mut numbers,
                TokenKind::Word if is_computed(token.text) => &mut computed_words,
                _ => {
                    part += token.text;
                    continue;
                }
            };
            values.push(token.text.to_string());
            parts.push(std::mem::take(&mut part));
        }
        parts.push(part);
        Line {
            text: tokens.iter().map(|token| token.text).collect(),
            numbers,
            computed_words,
            parts,
        }
    }

    /// Makes a `Line` from the tokens that a program printed for this line of the answer. A printed
    /// word is treated as a value if it equals the next word in this line's `computed_words`.
    pub fn parse_printed_line(&self, tokens: &[Token<'_>]) -> Line {
        let mut wanted = self.computed_words.iter().peekable();
        Line::new(tokens, |word| wanted.next_if(|it| *it == word).is_some())
    }

    pub fn has_values(&self) -> bool {
        self.parts.len() > 1
    }

    /// The letters of the line's wording, without its values.
    pub fn letters(&self) -> String {
        self.parts.iter().map(|part| letters(part)).collect()
    }

    /// The words of the line's wording, without its values.
    pub fn words(&self) -> Vec<String> {
        self.parts.iter().flat_map(|part| words(part)).collect()
    }

    /// Whether the line's wording has a real word, which means a word of three letters or more. In
    /// a line without words, such as a row of a game board, spaces and symbols may be important.
    pub fn is_a_sentence(&self) -> bool {
        let mut words = self
            .parts
            .iter()
            .flat_map(|it| it.split(|c| !is_a_letter(c)));
        words.any(|word| word.chars().count() >= MIN_LETTERS_IN_A_WORD)
    }

    /// Whether the line has no letters or digits, like a row of `*`.
    pub fn is_a_picture(&self) -> bool {
        !self.text.contains(char::is_alphanumeric)
    }

    /// Whether the line has a picture beside its words or numbers, such as the HP bar `[###---]`.
    pub fn has_a_picture(&self) -> bool {
        let mut between_words = self.text.split(char::is_alphanumeric).map(symbols);
        between_words.any(|it| it.chars().count() >= MIN_SYMBOLS_IN_A_PICTURE && it != "...")
    }

    pub fn symbols(&self) -> String {
        self.parts.iter().map(|part| symbols(part)).collect()
    }

    /// Returns only the letters of each part of the wording. If a part between two values has no
    /// letters, its symbols are returned instead, because `1+2` is not `1-2`.
    pub fn meaningful_parts(&self) -> Vec<String> {
        let is_between_values = |at: usize| at > 0 && at + 1 < self.parts.len();
        let meaning = |(at, part): (usize, &String)| match letters(part) {
            letters if letters.is_empty() && is_between_values(at) => symbols(part),
            letters => letters,
        };
        self.parts.iter().enumerate().map(meaning).collect()
    }

    /// Returns the line with `#` in place of each value, so that the result is the same in every
    /// case. For example, `You have 30 OC` becomes `You have # OC`. If `as_a_sentence` is true,
    /// spaces, letter case and punctuation are removed too.
    pub fn pattern(&self, as_a_sentence: bool) -> String {
        if as_a_sentence {
            join_parts(&self.meaningful_parts())
        } else {
            join_parts(&self.parts)
        }
    }

    /// Like [`Line::pattern`], but keeps letter case and punctuation, and removes only the spaces.
    pub fn spelling(&self) -> String {
        let without_spaces = |part: &String| part.split_whitespace().collect();
        join_parts(&Vec::from_iter(self.parts.iter().map(without_spaces)))
    }
}

/// Joins the parts with `#`. A repeated part is kept only once, so a list of three values has the
/// same pattern as a list of nine.
fn join_parts(parts: &[String]) -> String {
    let mut seen = BTreeSet::new();
    let is_an_end = |at: usize| at == 0 || at + 1 == parts.len();
    let kept = (0..parts.len()).filter(|at| is_an_end(*at) || seen.insert(&parts[*at]));
    Vec::from_iter(kept.map(|at| parts[at].as_str())).join("#")
}
