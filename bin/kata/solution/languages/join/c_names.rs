//! Renames the private names of C and C++ files, so that they do not clash when the files are
//! joined.
//!
//! Two source files may each have a `static int count`. In one file those would be an error or,
//! worse, one variable. So they are renamed to `count_in_main` and `count_in_party`.

use std::collections::BTreeSet;

use super::c_text::CText;
use super::declarations::{self, TypesEnd};
use super::rewrite::{range_in, rewrite};

/// The names that a file declares outside its functions and classes.
#[derive(Default)]
pub struct DeclaredNames<'a> {
    /// Other source files cannot use these: types, constants and whatever is `static`.
    pub private: BTreeSet<&'a str>,
    /// Other source files can use these.
    pub shared: BTreeSet<&'a str>,
    /// Another file defines these: `extern int count;` or `struct Node;`.
    pub from_elsewhere: BTreeSet<&'a str>,
}

impl<'a> DeclaredNames<'a> {
    pub fn of(file: &CText<'a>) -> Self {
        let mut names = DeclaredNames::default();
        names.add(&file.tokens, false);
        names
    }

    pub fn defines(&self, name: &str) -> bool {
        self.private.contains(name) || self.shared.contains(name)
    }

    pub fn declares(&self, name: &str) -> bool {
        self.defines(name) || self.from_elsewhere.contains(name)
    }

    fn add(&mut self, tokens: &[&'a str], is_in_an_unnamed_namespace: bool) {
        for declaration in declarations::split(tokens, TypesEnd::AtASemicolon) {
            let has_one_of = |words: &[&str]| words.iter().any(|word| declaration.has(word));
            let is_a_constant = has_one_of(&["const", "constexpr"]) && !declaration.is_a_function();
            match declaration.head[..] {
                ["namespace", "{"] => self.add(declaration.body, true),
                ["namespace", .., "{"] | ["extern", "{"] => {
                    self.add(declaration.body, is_in_an_unnamed_namespace)
                }
                ["using", name, "=", ..] => _ = self.private.insert(name),
                ["using", ..] => {}
                ["extern", ..] | ["struct" | "class" | "union", _, ";"] => {
                    self.from_elsewhere.extend(declaration.names())
                }
                _ if declaration.has("operator") => {}
                _ => {
                    self.private.extend(declaration.type_name());
                    // The constants of an `enum class` are inside it, so they cannot clash.
                    if !declaration.has("class") {
                        self.private.extend(declaration.enum_constants());
                    }
                    let is_private = is_in_an_unnamed_namespace
                        || is_a_constant
                        || has_one_of(&["static", "typedef"]);
                    match is_private {
                        true => self.private.extend(declaration.names()),
                        false => self.shared.extend(declaration.names()),
                    }
                }
            }
        }
    }
}

/// Adds a suffix to some names, wherever the file uses them.
pub fn rename(file: &CText<'_>, names: &BTreeSet<&str>, suffix: &str) -> String {
    let directives = file.directives.iter().map(|it| &it.tokens);
    let macros = directives.filter(|tokens| tokens.first() == Some(&"define"));
    let mut changes = Vec::new();
    for tokens in macros.chain([&file.tokens]) {
        for (at, token) in tokens.iter().enumerate() {
            // `party.count`, `party->count` and `std::count` are other things with the same name.
            let is_a_member = matches!(tokens[..at], [.., "."] | [.., "-", ">"] | [.., ":", ":"]);
            if names.contains(token) && !is_a_member {
                changes.push((range_in(file.text, token), format!("{token}{suffix}")));
            }
        }
    }
    rewrite(file.text, changes)
}
