//! Changes the value of a program's constant `DEFAULT_SEED`, the seed of its random numbers. This
//! works for C, C++, Java and JavaScript.

use std::ops::Range;

use super::rewrite::{range_in, rewrite};
use crate::solution::code;

/// The constant that `kata bundle --seed` changes.
pub const SEED_CONSTANT: &str = "DEFAULT_SEED";

/// The declaration of the constant, such as `static final long DEFAULT_SEED = 0L;`.
pub struct SeedDeclaration<'a> {
    /// The word before the name, such as `long`. In `char *DEFAULT_SEED` it is `char`.
    pub type_name: &'a str,
    /// The value in the code now, such as `0L`.
    pub old_value: &'a str,
}

/// Returns the code with the new seed, or `None` if the code does not declare the constant.
/// `literal` writes the seed in a form that suits the declaration, such as `42L`.
pub fn set_seed(code: &str, literal: impl Fn(SeedDeclaration<'_>) -> String) -> Option<String> {
    let tokens = code::tokens(code);
    let mut changes = Vec::new();
    for at in (1..tokens.len()).filter(|at| tokens[*at] == SEED_CONSTANT) {
        let mut before = tokens[..at].iter().rev().copied();
        // In C, `const` may come between the type and the name. In JavaScript there is no type,
        // only a word such as `const`.
        let mut type_name = before.find(|it| !["*", ">"].contains(it))?;
        if type_name == "const" && before.next() == Some("*") {
            type_name = before.next()?;
        }
        let value = match tokens[at..] {
            [name, ..] if type_name == "define" => value_range_after(code, name),
            [_, "=", "=", ..] => continue,
            [_, equals @ "=", ..] if code::is_a_word(type_name) && type_name != "else" => {
                value_range_after(code, equals)
            }
            _ => continue,
        };
        let declaration = SeedDeclaration {
            type_name,
            old_value: code[value.clone()].trim(),
        };
        changes.push((value, format!(" {}", literal(declaration))));
    }
    (!changes.is_empty()).then(|| rewrite(code, changes))
}

/// Returns the position of the value that follows `token`. The value ends at a `;`, a `,`, a
/// comment or the end of the line.
fn value_range_after(code: &str, token: &str) -> Range<usize> {
    let start = range_in(code, token).end;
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
