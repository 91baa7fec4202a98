//! Just enough reading of source code to find a main, and what it refers to.

use std::collections::HashSet;

/// The words and signs of a language that looks like C, without its comments and strings.
pub fn tokens(code: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = code.trim_start();
    while let Some(first) = rest.chars().next() {
        let skip_past = |end: &str| {
            rest[2..]
                .find(end)
                .map_or(rest.len(), |at| 2 + at + end.len())
        };
        let length = match first {
            '/' if rest.starts_with("//") => skip_past("\n"),
            '/' if rest.starts_with("/*") => skip_past("*/"),
            '"' => quoted_length(rest, first),
            // A single quote starts a character such as `'x'`, but not in Rust's lifetime `'a`.
            '\'' if rest[1..].starts_with('\\') || rest.chars().nth(2) == Some('\'') => {
                quoted_length(rest, first)
            }
            _ => {
                let word = rest.find(|c| !is_in_a_word(c)).unwrap_or(rest.len());
                let length = word.max(first.len_utf8());
                tokens.push(&rest[..length]);
                length
            }
        };
        rest = rest[length..].trim_start();
    }
    tokens
}

fn quoted_length(text: &str, quote: char) -> usize {
    let mut letters = text.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        if letter == quote {
            return at + 1;
        } else if letter == '\\' {
            letters.next();
        }
    }
    text.len()
}

pub fn is_a_word(token: &str) -> bool {
    token.starts_with(is_in_a_word)
}

fn is_in_a_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Whether these tokens come one after the other, outside all braces.
pub fn has_at_top(code: &str, wanted: &[&str]) -> bool {
    let (tokens, mut depth) = (tokens(code), 0);
    (0..tokens.len()).any(|at| {
        depth += i32::from(tokens[at] == "{") - i32::from(tokens[at] == "}");
        depth <= 0 && tokens[at..].starts_with(wanted)
    })
}

/// Whether a line that is not indented stores the result of a call, as `result = main()` does.
pub fn assigns_a_call(code: &str) -> bool {
    let unindented = code.lines().filter(|line| line.starts_with(is_in_a_word));
    let values = unindented.filter_map(|line| Some(line.split_once('=')?.1));
    values.map(tokens).any(|value| {
        let is_a_call = |pair: &[&str]| is_a_word(pair[0]) && pair[1] == "(";
        // Loading a module or defining a function starts nothing.
        let starts_nothing = matches!(value[..], ["require" | "function" | "async", ..]);
        !starts_nothing && value.windows(2).any(is_a_call)
    })
}

/// Every word, in comments and strings too. A file's name may have a `-`.
pub fn words(code: &str) -> HashSet<&str> {
    let with_dashes = code.split(|c| !is_in_a_word(c) && c != '-');
    with_dashes
        .chain(code.split(|c| !is_in_a_word(c)))
        .collect()
}

/// The words on the lines that bring in other files.
pub fn imported_words(code: &str) -> HashSet<&str> {
    let starts = ["import ", "from ", "package ", "#include"];
    let imports = |line: &&str| {
        starts.iter().any(|start| line.starts_with(start)) || line.contains("require(")
    };
    code.lines()
        .map(str::trim_start)
        .filter(imports)
        .flat_map(words)
        .collect()
}

/// The texts between double quotes. Each may be the path of a file.
pub fn quotations(code: &str) -> impl Iterator<Item = &str> {
    code.lines()
        .flat_map(|line| line.split('"').skip(1).step_by(2))
}
