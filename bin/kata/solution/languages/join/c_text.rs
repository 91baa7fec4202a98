//! A file of C or C++, split into its `#` lines and the rest of its code.

use std::ops::Range;

use super::rewrite::range_in;
use crate::solution::code;

/// A line for the preprocessor, such as `#include "party.h"`.
pub struct Directive<'a> {
    /// The position in the file, from the `#` to the end of the line.
    pub range: Range<usize>,
    /// The words and punctuation after the `#`. Strings are not included.
    pub tokens: Vec<&'a str>,
}

pub struct CText<'a> {
    pub text: &'a str,
    pub directives: Vec<Directive<'a>>,
    /// The words and punctuation of all the lines that do not start with `#`.
    pub tokens: Vec<&'a str>,
}

impl<'a> CText<'a> {
    pub fn read(text: &'a str) -> Self {
        let (mut directives, mut tokens) = (Vec::<Directive<'a>>::new(), Vec::new());
        for token in code::tokens(text) {
            let start = range_in(text, token).start;
            match directives.last_mut() {
                Some(last) if last.range.contains(&start) => last.tokens.push(token),
                _ if token == "#" => directives.push(Directive {
                    range: start..end_of_line(text, start),
                    tokens: Vec::new(),
                }),
                _ => tokens.push(token),
            }
        }
        CText {
            text,
            directives,
            tokens,
        }
    }

    /// The names of the macros that this file defines.
    pub fn macros(&self) -> impl Iterator<Item = &'a str> + '_ {
        self.directives.iter().filter_map(|it| match it.tokens[..] {
            ["define", name, ..] => Some(name),
            _ => None,
        })
    }

    /// Whether the directive with this index starts an *include guard*. That is an `#ifndef X`
    /// followed by `#define X`, which stops a header from being read twice.
    pub fn starts_include_guard(&self, index: usize) -> bool {
        let [test, define, ..] = &self.directives[index..] else {
            return false;
        };
        matches!(
            (&test.tokens[..], &define.tokens[..]),
            (["ifndef" | "if", rest @ ..], ["define", name, ..]) if rest.contains(name)
        )
    }

    /// Whether the compiler reads this file only once, even if it is included several times.
    pub fn has_include_guard(&self) -> bool {
        let mut directives = self.directives.iter().enumerate();
        directives.any(|(at, it)| it.tokens == ["pragma", "once"] || self.starts_include_guard(at))
    }

    /// If a directive is an `#include`, returns the file's name with its `"` or `<` before it.
    pub fn included_name(&self, directive: &Directive<'_>) -> Option<&'a str> {
        let keyword = directive.tokens.first().filter(|it| **it == "include")?;
        let rest = self.text[range_in(self.text, keyword).end..directive.range.end].trim_start();
        let length = rest.strip_prefix(['"', '<'])?.find(['"', '>'])?;
        Some(&rest[..=length])
    }
}

/// Finds the end of the line that contains the position `start`. A line that ends with a backslash
/// continues on the next line.
fn end_of_line(text: &str, start: usize) -> usize {
    let mut line_ends = text[start..].match_indices('\n').map(|(at, _)| start + at);
    let end = line_ends.find(|end| !text[..*end].ends_with('\\'));
    end.unwrap_or(text.len())
}
