//! Renames the private names of C and C++ files, so that they do not clash when the files are
//! joined.
//!
//! For example, `main.c` and `party.c` may each have a `static int count`. In the joined file, that
//! would be an error, or the two variables would silently become one. So we rename them to
//! `count_in_main` and `count_in_party`.

use std::collections::BTreeSet;

use super::c_text::CText;
use super::declarations::{self, TypeEnding};
use super::rewrite::{range_in, rewrite};

/// The names that a file declares outside its functions and classes.
#[derive(Default)]
pub struct DeclaredNames<'a> {
    /// The names that other source files cannot use: types, constants and everything that is
    /// `static`.
    pub private: BTreeSet<&'a str>,
    /// The names that other source files can use.
    pub shared: BTreeSet<&'a str>,
    /// The names that this file declares but another file defines, as in `extern int count;`.
    pub from_elsewhere: BTreeSet<&'a str>,
}

impl<'a> DeclaredNames<'a> {
    pub fn from_file(file: &CText<'a>) -> Self {
        let mut names = DeclaredNames::default();
        names.add_declarations(&file.tokens, false);
        names
    }

    pub fn defines(&self, name: &str) -> bool {
        self.private.contains(name) || self.shared.contains(name)
    }

    pub fn declares(&self, name: &str) -> bool {
        self.defines(name) || self.from_elsewhere.contains(name)
    }

    fn add_declarations(&mut self, tokens: &[&'a str], is_in_an_unnamed_namespace: bool) {
        for declaration in declarations::split(tokens, TypeEnding::AtASemicolon) {
            let has_one_of = |words: &[&str]| words.iter().any(|word| declaration.has_token(word));
            let is_a_constant = has_one_of(&["const", "constexpr"]) && !declaration.is_a_function();
            match declaration.head[..] {
                ["namespace", "{"] => self.add_declarations(declaration.body, true),
                ["namespace", .., "{"] | ["extern", "{"] => {
                    self.add_declarations(declaration.body, is_in_an_unnamed_namespace)
                }
                ["using", name, "=", ..] => _ = self.private.insert(name),
                ["using", ..] => {}
                ["extern", ..] | ["struct" | "class" | "union", _, ";"] => {
                    self.from_elsewhere.extend(declaration.names())
                }
                _ if declaration.has_token("operator") => {}
                _ => {
                    self.private.extend(declaration.type_name());
                    // The constants of an `enum class` are always written with the enum's name, so
                    // they cannot clash.
                    if !declaration.has_token("class") {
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
            // Do not rename the `count` in `party.count`, `party->count` or `std::count`. It is a
            // different thing with the same name.
            let is_a_member = matches!(tokens[..at], [.., "."] | [.., "-", ">"] | [.., ":", ":"]);
            if names.contains(token) && !is_a_member {
                changes.push((range_in(file.text, token), format!("{token}{suffix}")));
            }
        }
    }
    rewrite(file.text, changes)
}
