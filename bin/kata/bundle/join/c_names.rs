//! Changes the private names in C and C++ files, so that the names do not clash when the files are
//! joined. A name is *private* if other source files cannot use it.
//!
//! For example, `main.c` and `party.c` may each have a `static int count`. In the joined file, the
//! two declarations would cause an error, or would silently become one variable. So we rename the
//! variables to `count_in_main` and `count_in_party`.

use std::collections::BTreeSet;

use super::declarations::{self, TypeEnding};
use super::rewrite::replace_ranges;
use crate::solution::code::range_of_slice;
use crate::solution::languages::c_text::CFile;

/// The names that a file declares outside its functions and classes.
#[derive(Default)]
pub struct DeclaredNames<'a> {
    /// The names that other source files cannot use: types, constants and everything that is
    /// `static`.
    pub private_names: BTreeSet<&'a str>,
    /// The names that other source files can use.
    pub shared_names: BTreeSet<&'a str>,
    /// The names that this file declares but another file defines, as in `extern int count;`.
    pub names_defined_elsewhere: BTreeSet<&'a str>,
}

impl<'a> DeclaredNames<'a> {
    pub fn from_file(file: &CFile<'a>) -> Self {
        let mut names = DeclaredNames::default();
        names.add_declarations(&file.tokens, false);
        names
    }

    pub fn defines_name(&self, name: &str) -> bool {
        self.private_names.contains(name) || self.shared_names.contains(name)
    }

    pub fn declares_name(&self, name: &str) -> bool {
        self.defines_name(name) || self.names_defined_elsewhere.contains(name)
    }

    /// Records each name that `tokens` declares. In C++, all the names inside an unnamed namespace
    /// (`namespace { ... }`) are private.
    fn add_declarations(&mut self, tokens: &[&'a str], is_in_an_unnamed_namespace: bool) {
        for declaration in declarations::split_into_declarations(tokens, TypeEnding::AtASemicolon) {
            let has_one_of = |words: &[&str]| words.iter().any(|word| declaration.has_token(word));
            let is_a_constant = has_one_of(&["const", "constexpr"]) && !declaration.is_a_function();
            match declaration.outer_tokens[..] {
                ["namespace", "{"] => self.add_declarations(declaration.body, true),
                ["namespace", .., "{"] | ["extern", "{"] => {
                    self.add_declarations(declaration.body, is_in_an_unnamed_namespace)
                }
                ["using", name, "=", ..] => _ = self.private_names.insert(name),
                ["using", ..] => {}
                ["extern", ..] | ["struct" | "class" | "union", _, ";"] => self
                    .names_defined_elsewhere
                    .extend(declaration.function_or_variable_names()),
                _ if declaration.has_token("operator") => {}
                _ => {
                    self.private_names.extend(declaration.type_name());
                    // Code must write a constant of an `enum class` with the enum's name, as in
                    // `Color::Red`. So these constants cannot clash, and we do not need to rename
                    // them.
                    if !declaration.has_token("class") {
                        self.private_names.extend(declaration.enum_constants());
                    }
                    let is_private = is_in_an_unnamed_namespace
                        || is_a_constant
                        || has_one_of(&["static", "typedef"]);
                    match is_private {
                        true => self
                            .private_names
                            .extend(declaration.function_or_variable_names()),
                        false => self
                            .shared_names
                            .extend(declaration.function_or_variable_names()),
                    }
                }
            }
        }
    }
}

/// Returns the file's text, with `suffix` added to every use of each name in `names`.
pub fn add_suffix_to_names(file: &CFile<'_>, names: &BTreeSet<&str>, suffix: &str) -> String {
    let directives = file.directives.iter().map(|it| &it.tokens);
    let macros = directives.filter(|tokens| tokens.first() == Some(&"define"));
    let mut changes = Vec::new();
    for tokens in macros.chain([&file.tokens]) {
        for (at, token) in tokens.iter().enumerate() {
            // When we rename a global `count`, we must not rename `party.count`, `party->count` or
            // `std::count`. Those three are different things with the same name.
            let is_a_member = matches!(tokens[..at], [.., "."] | [.., "-", ">"] | [.., ":", ":"]);
            if names.contains(token) && !is_a_member {
                changes.push((range_of_slice(file.text, token), format!("{token}{suffix}")));
            }
        }
    }
    replace_ranges(file.text, changes)
}
