//! Changes the value of a program's constant `DEFAULT_SEED`, which is the seed of the program's
//! random numbers. This module works for C, C++, Java and JavaScript.

use std::ops::Range;

use super::rewrite::replace_ranges;
use crate::solution::code::{self, range_of_slice};

/// The name of the constant that has a program's random seed. `kata bundle --seed` changes the
/// value of this constant.
pub const SEED_CONSTANT: &str = "DEFAULT_SEED";

/// The parts of a declaration such as `static final long DEFAULT_SEED = 0L;`.
pub struct SeedDeclaration<'a> {
    /// The type that is written before `DEFAULT_SEED`, such as `long`. For `char *DEFAULT_SEED`,
    /// this field is `char`.
    pub type_name: &'a str,
    /// The constant's value before we change it, such as `0L`.
    pub old_value: &'a str,
}

/// Returns the code with a new value for `DEFAULT_SEED`, or `None` if the code does not declare
/// that constant. The function `literal` returns the new value as source code of the right type,
/// such as `42L` for a Java `long`.
pub fn set_seed(code: &str, literal: impl Fn(SeedDeclaration<'_>) -> String) -> Option<String> {
    let tokens = code::tokens(code);
    let mut changes = Vec::new();
    for at in (1..tokens.len()).filter(|at| tokens[*at] == SEED_CONSTANT) {
        let mut before = tokens[..at].iter().rev().copied();
        // Search backwards for the type. In C's `char *const DEFAULT_SEED`, we must skip `const`
        // and `*` to find `char`. JavaScript has no types, so there `type_name` is a keyword such
        // as `const` or `let`.
        let mut type_name = before.find(|it| !["*", ">"].contains(it))?;
        if type_name == "const" && before.next() == Some("*") {
            type_name = before.next()?;
        }
        let value = match tokens[at..] {
            [name, ..] if type_name == "define" => range_of_value_after_token(code, name),
            [_, "=", "=", ..] => continue,
            [_, equals @ "=", ..] if code::is_a_word(type_name) && type_name != "else" => {
                range_of_value_after_token(code, equals)
            }
            _ => continue,
        };
        let declaration = SeedDeclaration {
            type_name,
            old_value: code[value.clone()].trim(),
        };
        changes.push((value, format!(" {}", literal(declaration))));
    }
    (!changes.is_empty()).then(|| replace_ranges(code, changes))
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
    start
        ..start
            + rest[..end.map_or(rest.len(), |(at, _)| at)]
                .trim_end()
                .len()
}
