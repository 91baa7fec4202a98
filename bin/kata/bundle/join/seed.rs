//! Changes the value of a program's constant `DEFAULT_SEED`. A grader passes no `--seed`, so the
//! seed of the random numbers must be inside the bundle.

use std::ops::Range;

use super::python_text::split_into_statements;
use super::rewrite::{range_of_tokens, replace_ranges};
use crate::solution::code::{self, range_of_slice};
use crate::solution::languages::Language;

pub const SEED_CONSTANT: &str = "DEFAULT_SEED";

/// The parts of a declaration such as `static final long DEFAULT_SEED = 0L;`.
struct SeedDeclaration<'a> {
    /// The main word of the type, such as `long`, or `char` for `char *`. Python has none.
    type_name: &'a str,
    value: Range<usize>,
}

/// Returns the code with the new seed, or `None` if the code does not declare the constant.
pub fn set_seed(code: &str, language: &Language, seed: i64) -> Option<String> {
    let declarations = match language.name {
        _ if !code.contains(SEED_CONSTANT) => return None,
        "Rust" => Vec::from_iter(
            code::tokens(code)
                .split_inclusive(|it| *it == ";")
                .filter_map(|it| find_in_rust(code, it)),
        ),
        "Python" => Vec::from_iter(
            split_into_statements(code)
                .iter()
                .find_map(|it| find_in_python(code, it)),
        ),
        _ => find_in_c_like_code(code),
    };
    let changes = Vec::from_iter(declarations.into_iter().map(|it| {
        let literal = literal(seed, language, it.type_name, code[it.value.clone()].trim());
        (it.value, format!(" {literal}"))
    }));
    (!changes.is_empty()).then(|| replace_ranges(code, changes))
}

/// Writes the seed as source code of the same type as the old value.
fn literal(seed: i64, language: &Language, type_name: &str, old: &str) -> String {
    if old.starts_with(['"', '\'']) || ["char", "string", "String"].contains(&type_name) {
        return format!("\"{seed}\"");
    }
    match language.name {
        "Rust" if type_name == "Option" => format!("Some({seed})"),
        "Java" if !["int", "Integer"].contains(&type_name) => format!("{seed}L"),
        // JavaScript cannot mix a `Number` (`42`) and a `BigInt` (`42n`) in one calculation.
        "JavaScript" if old.ends_with('n') || old.contains("BigInt") => format!("{seed}n"),
        "C" | "C++" => c_number(seed, old),
        _ => seed.to_string(),
    }
}

fn c_number(seed: i64, old: &str) -> String {
    // Keep the old number's suffix, such as the `LL` in `0LL`, because it decides the type.
    let suffix = match old.trim_start_matches('-').starts_with(char::is_numeric) {
        true => &old[old.trim_end_matches(['u', 'U', 'l', 'L']).len()..],
        false => "LL",
    };
    match seed {
        // C reads `-5` as a minus sign and the number 5. Without its minus sign, `i64::MIN` does
        // not fit in a `long long`. So we write `i64::MIN` as `(-9223372036854775807LL - 1)`.
        i64::MIN => format!("({}LL - 1)", seed + 1),
        _ if seed < 0 => format!("({seed}{suffix})"),
        _ => format!("{seed}{suffix}"),
    }
}

/// `tokens` end with the first `;`.
fn find_in_rust<'a>(code: &str, tokens: &[&'a str]) -> Option<SeedDeclaration<'a>> {
    let start = tokens
        .windows(2)
        .position(|two| two == ["const", SEED_CONSTANT])?;
    let equals = tokens[start..].iter().find(|token| **token == "=")?;
    Some(SeedDeclaration {
        type_name: tokens.get(start + 3)?,
        value: range_of_slice(code, equals).end..range_of_slice(code, tokens.last()?).start,
    })
}

fn find_in_python(code: &str, statement: &[&str]) -> Option<SeedDeclaration<'static>> {
    let [SEED_CONSTANT, "=" | ":", ..] = statement[..] else {
        return None;
    };
    let equals = statement.iter().find(|token| **token == "=")?;
    let value = range_of_slice(code, equals).end..range_of_tokens(code, statement).end;
    Some(SeedDeclaration {
        type_name: "",
        value,
    })
}

/// Works for C, C++, Java and JavaScript. In JavaScript, the type's place has a word such as `let`.
fn find_in_c_like_code(code: &str) -> Vec<SeedDeclaration<'_>> {
    let tokens = code::tokens(code);
    let declaration_at = |at: usize| {
        // In `char *const DEFAULT_SEED`, we must skip `const` and `*` to find `char`.
        let mut before = tokens[..at].iter().rev().copied();
        let mut type_name = before.find(|it| !["*", ">"].contains(it))?;
        if type_name == "const" && before.next() == Some("*") {
            type_name = before.next()?;
        }
        let before_the_value = match tokens[at..] {
            [name, ..] if type_name == "define" => name,
            [_, "=", "=", ..] => return None,
            [_, equals @ "=", ..] if code::is_a_word(type_name) && type_name != "else" => equals,
            _ => return None,
        };
        let value = range_of_value_after_token(code, before_the_value);
        Some(SeedDeclaration { type_name, value })
    };
    let uses = (0..tokens.len()).filter(|at| tokens[*at] == SEED_CONSTANT);
    uses.filter_map(declaration_at).collect()
}

/// Returns the range of bytes of the value that follows `token`, such as the `0L` after the `=` in
/// `DEFAULT_SEED = 0L;`. The value ends at the first `;`, `,`, comment or line end that is outside
/// brackets.
fn range_of_value_after_token(code: &str, token: &str) -> Range<usize> {
    let start = range_of_slice(code, token).end;
    let rest = &code[start..];
    let mut depth = 0;
    let ends_here = |&(at, letter): &(usize, char)| {
        depth += i32::from("([{".contains(letter)) - i32::from(")]}".contains(letter));
        let ends_the_line = letter == '\n' && !rest[..at].trim().is_empty();
        let starts_a_comment = rest[at..].starts_with("//") || rest[at..].starts_with("/*");
        depth <= 0 && (";,".contains(letter) || ends_the_line || starts_a_comment)
    };
    let end = rest.char_indices().find(ends_here);
    let value = &rest[..end.map_or(rest.len(), |(at, _)| at)];
    start..start + value.trim_end().len()
}
