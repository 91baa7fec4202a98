//! A line of output, split into the values that depend on the input, and the words around those
//! values.
//!
//! In `Welcome back, Agent kibo! You have 30 OC.` the **values** are `kibo` and `30`. A program
//! must print the values exactly. The rest of the line is its **wording**. An output is nearly
//! right if only its wording differs from the answer.

use std::collections::BTreeSet;

/// If a line has at least this many symbols together, as in `[###---]`, we treat them as a picture
/// and not as punctuation. A symbol is a character that is not a letter, a digit or white space.
const MIN_SYMBOLS_IN_A_PICTURE: usize = 3;
/// We treat a group of letters as a real word only if it has at least this many letters. So the `X`
/// and `O` on a game board are not real words.
const MIN_LETTERS_IN_A_WORD: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    Number,
    Word,
    Symbol,
    Space,
    LineBreak,
}

/// A small piece of text: one number, one word, one symbol, a group of spaces, or a line break.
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

/// A line of text, split into its values and the text around them. A *value* is a number, or a word
/// that depends on the input, such as a player's name.
#[derive(Clone, Debug)]
pub struct Line {
    /// The whole line, with its line break and any blank lines after it.
    pub text: String,
    pub numbers: Vec<String>,
    /// The words that depend on the input, such as a player's name.
    pub computed_words: Vec<String>,
    /// The pieces of text around the numbers and the computed words. For `You have 30 OC.` they are
    /// `"You have "` and `" OC."`.
    pub text_parts: Vec<String>,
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
            text_parts: parts,
        }
    }

    /// `self` is a line of the answer, and `tokens` is what the program printed for it. Makes a
    /// `Line` from `tokens`. We search `tokens` for the `computed_words` of `self` (such as a
    /// player's name), in order. The words that we find become the `computed_words` of the new
    /// line.
    pub fn parse_printed_line(&self, tokens: &[Token<'_>]) -> Line {
        let mut wanted = self.computed_words.iter().peekable();
        Line::new(tokens, |word| wanted.next_if(|it| *it == word).is_some())
    }

    pub fn has_numbers_or_computed_words(&self) -> bool {
        self.text_parts.len() > 1
    }

    /// The letters of the line in lower case, without the words that depend on the input.
    pub fn letters(&self) -> String {
        self.text_parts.iter().map(|part| letters(part)).collect()
    }

    /// The words of the line in lower case, without the words that depend on the input.
    pub fn words(&self) -> Vec<String> {
        self.text_parts
            .iter()
            .flat_map(|part| words(part))
            .collect()
    }

    /// Whether the line has a word of three letters or more that does not depend on the input. In a
    /// sentence, spaces and punctuation do not change the meaning. In another line, such as a row
    /// of a game board, they may change the meaning.
    pub fn is_a_sentence(&self) -> bool {
        let mut words = self
            .text_parts
            .iter()
            .flat_map(|it| it.split(|c| !is_a_letter(c)));
        words.any(|word| word.chars().count() >= MIN_LETTERS_IN_A_WORD)
    }

    /// Whether the line has no letters or digits, like a row of `*`.
    pub fn has_only_symbols(&self) -> bool {
        !self.text.contains(char::is_alphanumeric)
    }

    /// Whether the line contains a picture made of symbols, such as the health bar `[###---]`.
    pub fn contains_symbol_picture(&self) -> bool {
        let mut between_words = self.text.split(char::is_alphanumeric).map(symbols);
        between_words.any(|it| it.chars().count() >= MIN_SYMBOLS_IN_A_PICTURE && it != "...")
    }

    pub fn symbols(&self) -> String {
        self.text_parts.iter().map(|part| symbols(part)).collect()
    }

    /// Returns the pieces of text around the line's numbers and names, with only their letters, in
    /// lower case. If a piece between two numbers or names has no letters, its symbols are kept
    /// instead, because `1+2` and `1-2` have different meanings.
    pub fn simplified_parts(&self) -> Vec<String> {
        let is_between_values = |at: usize| at > 0 && at + 1 < self.text_parts.len();
        let meaning = |(at, part): (usize, &String)| match letters(part) {
            letters if letters.is_empty() && is_between_values(at) => symbols(part),
            letters => letters,
        };
        self.text_parts.iter().enumerate().map(meaning).collect()
    }

    /// Returns the line with `#` in place of each number or name, so that the result does not
    /// depend on the input. For example, `You have 30 OC.` becomes `You have # OC.`. If
    /// `letters_only` is true, spaces, capital letters and punctuation are lost too: `youhave#oc`.
    pub fn pattern(&self, letters_only: bool) -> String {
        if letters_only {
            join_parts(&self.simplified_parts())
        } else {
            join_parts(&self.text_parts)
        }
    }

    /// Returns the line without spaces, and with `#` in place of each number or name. For example,
    /// `You have 30 OC.` becomes `Youhave#OC.`.
    pub fn pattern_without_spaces(&self) -> String {
        let without_spaces = |part: &String| part.split_whitespace().collect();
        join_parts(&Vec::from_iter(self.text_parts.iter().map(without_spaces)))
    }
}

/// Joins the parts with `#`, which marks the place of a number or a name. A part in the middle is
/// kept only once, even if it is repeated. So the lists `[1, 2, 3]` and `[1, 2, 3, 4]` both give
/// `[#, #]`.
fn join_parts(parts: &[String]) -> String {
    let mut seen = BTreeSet::new();
    let is_an_end = |at: usize| at == 0 || at + 1 == parts.len();
    let kept = (0..parts.len()).filter(|at| is_an_end(*at) || seen.insert(&parts[*at]));
    Vec::from_iter(kept.map(|at| parts[at].as_str())).join("#")
}
