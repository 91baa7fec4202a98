//! Finds the places in a Rust file that must change when the files are joined into one file. For
//! each place, an [`Action`] says what to do there.
//!
//! We search the file in two forms. In the syntax tree, we find modules and test code. In the list
//! of tokens, we find paths such as `crate::x`. The list of tokens is better for paths, because it
//! also has the code inside macros. A search of the plain text would wrongly find paths in comments
//! and strings too.

use std::ops::Range;
use std::path::{Path, PathBuf};

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Meta};

/// In the joined file, the library's code is in a module with this name.
pub const LIBRARY_MODULE: &str = "library";
/// These macros read a file or an environment variable while the code is compiled. A grader
/// does not have those files or variables.
const UNSUPPORTED_MACROS: [&str; 4] = ["env", "include", "include_bytes", "include_str"];

/// What to do at one place in a source file, when we copy that file into the joined file.
pub enum Action {
    ReplaceWithText(String),
    /// Replace the `;` of `mod name;` with the module's code. The value is the path of the module's
    /// file without `.rs`, such as `src/name`.
    InsertModuleFile(PathBuf),
    /// Change nothing, but remember a fact about this code.
    RecordFact(CodeFact),
    /// Stop with this error message, because the code cannot work in a joined file.
    ReportError(String),
}

/// Something that we learn while we copy code into the joined file, and that we need later. For
/// example, the words in the program decide which modules of the library we copy.
#[derive(PartialEq, Eq, PartialOrd, Ord, Clone)]
pub enum CodeFact {
    /// The code contains this word. So the code may need a module that has this word as its name.
    ContainsWord(String),
    /// The code defines a macro with this name, and the macro has `#[macro_export]`.
    ExportsMacro(String),
    /// The code has `#[macro_use] extern crate`, which imports all the macros of the library.
    ImportsAllMacros,
}

/// The settings for copying one crate into the joined file.
#[derive(Clone, Copy, Default)]
pub struct CrateSettings<'a> {
    /// In the joined file, the crate's code is inside a module with this name. `None` if the joined
    /// file has only this crate, so that no module is needed.
    pub module_name: Option<&'a str>,
    /// The name that this crate's code uses for the project's library crate, such as `game_katas`.
    pub library_name: Option<&'a str>,
    /// Whether to write `#[macro_use]` before each module. That attribute makes a module's macros
    /// usable outside the module.
    pub needs_macro_use: bool,
}

/// Returns the actions for one file, from the top of the file to the bottom. Each action comes with
/// the range of bytes in `text` that it applies to. `folder` contains the files of the modules that
/// this file declares.
pub fn find_actions(
    file: &syn::File,
    text: &str,
    folder: &Path,
    settings: CrateSettings<'_>,
) -> Vec<(Range<usize>, Action)> {
    let mut finder = ActionFinder {
        text,
        folder: folder.into(),
        settings,
        may_have_tests: text.contains("test"),
        actions: Vec::new(),
    };
    finder.visit_file(file);
    finder.visit_tokens(file.to_token_stream());
    // If two actions start at the same position, this sort keeps their order. So an action from
    // `visit_file`, such as removing a test, comes before the actions for the tokens in that code.
    finder.actions.sort_by_key(|(range, _)| range.start);
    finder.actions
}

struct ActionFinder<'a> {
    text: &'a str,
    /// The folder where the file for a `mod name;` must be. Inside `mod a { ... }`, the folder ends
    /// with `a`.
    folder: PathBuf,
    settings: CrateSettings<'a>,
    /// False if the file does not contain the word `test`. We then skip the search for test code,
    /// which is slow.
    may_have_tests: bool,
    actions: Vec<(Range<usize>, Action)>,
}

impl ActionFinder<'_> {
    /// Adds an action at the position just before `span`. The code in `span` is not replaced.
    fn add_action_before(&mut self, span: Span, action: Action) {
        let start = span.byte_range().start;
        self.actions.push((start..start, action));
    }

    fn add_fact(&mut self, span: Span, fact: CodeFact) {
        self.add_action_before(span, Action::RecordFact(fact));
    }

    fn add_replacement(&mut self, span: Span, text: String) {
        self.actions
            .push((span.byte_range(), Action::ReplaceWithText(text)));
    }

    /// Adds an action that removes the code in `span`. If that code is at the end of a line, the
    /// action also removes the white space before the code, so that no empty line remains.
    fn add_removal(&mut self, span: Span) {
        let Range { start, end } = span.byte_range();
        let ends_its_line = self.text[end..].starts_with('\n');
        let start = if ends_its_line {
            self.text[..start].trim_end().len()
        } else {
            start
        };
        self.actions
            .push((start..end, Action::ReplaceWithText(String::new())));
    }

    fn add_removal_if_test_code(&mut self, node: &impl ToTokens) {
        if self.may_have_tests && is_test_code(node) {
            self.add_removal(node.span());
        }
    }

    /// Records every word in the tokens, and adds actions for paths such as `crate::x`. Also
    /// reports code that cannot work on a grader, such as `include_str!`.
    fn visit_tokens(&mut self, stream: TokenStream) {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        let word = |at: usize| match tokens.get(at) {
            None | Some(TokenTree::Group(_)) => String::new(),
            Some(token) => token.to_string(),
        };
        for (at, token) in tokens.iter().enumerate() {
            if let TokenTree::Group(group) = token {
                self.visit_tokens(group.stream());
            }
            let TokenTree::Ident(name) = token else {
                continue;
            };
            let (name, span) = (name.to_string(), name.span());
            let back = |n: usize| word(at.wrapping_sub(n));
            let is_a_macro_call = word(at + 1) == "!" && word(at + 2) != "=";
            let starts_a_path = word(at + 1) + &word(at + 2) == "::" || back(1) == "use";
            let follows_colons = back(2) + &back(1) == "::";
            self.add_fact(span, CodeFact::ContainsWord(name.clone()));

            if let Some(module) = self
                .settings
                .module_name
                .filter(|_| name == "crate" && starts_a_path)
            {
                self.add_replacement(span, format!("crate::{module}"));
            } else if self.settings.library_name == Some(&name) && starts_a_path {
                // Suppose that the library is called `game`. Then `::game` means the library, and
                // we replace it. But `a::game` means something inside the module `a`, and must not
                // change.
                let is_inner = follows_colons
                    && self.text[..span.byte_range().start - 2]
                        .ends_with(|c: char| c.is_alphanumeric() || "_>".contains(c));
                let start = span.byte_range().start - if follows_colons { 2 } else { 0 };
                if !is_inner {
                    self.actions.push((
                        start..span.byte_range().end,
                        Action::ReplaceWithText(format!("crate::{LIBRARY_MODULE}")),
                    ));
                }
            } else if UNSUPPORTED_MACROS.contains(&name.as_str()) && is_a_macro_call {
                let reason =
                    format!("{name}! cannot work on a grader; write its value in the code");
                self.add_action_before(span, Action::ReportError(reason));
            } else if name == "cfg" || name == "cfg_attr" {
                let condition = tokens.get(at + 1 + usize::from(is_a_macro_call));
                if condition.is_some_and(|it| it.to_string().contains("feature =")) {
                    let reason = "a grader sets no Cargo features; remove this condition";
                    self.add_action_before(span, Action::ReportError(reason.to_string()));
                }
            }
        }
    }
}

impl<'ast> Visit<'ast> for ActionFinder<'_> {
    fn visit_item(&mut self, item: &'ast syn::Item) {
        self.add_removal_if_test_code(item);
        visit::visit_item(self, item);
    }

    fn visit_impl_item(&mut self, item: &'ast syn::ImplItem) {
        self.add_removal_if_test_code(item);
        visit::visit_impl_item(self, item);
    }

    fn visit_stmt(&mut self, statement: &'ast syn::Stmt) {
        self.add_removal_if_test_code(statement);
        visit::visit_stmt(self, statement);
    }

    /// For `mod name;`, adds an action that inserts the code from the module's file.
    fn visit_item_mod(&mut self, module: &'ast syn::ItemMod) {
        // Suppose that the library is called `game`, and this file has `mod game`. Then `game::`
        // means that module, so we must not replace it with the path of the library.
        self.settings
            .library_name
            .take_if(|library| module.ident == library);
        if self.settings.needs_macro_use {
            self.add_action_before(
                module.span(),
                Action::ReplaceWithText("#[macro_use] ".to_string()),
            );
        }
        self.folder.push(module.ident.unraw().to_string());
        if let Some(semicolon) = module.semi {
            self.actions.push((
                semicolon.span.byte_range(),
                Action::InsertModuleFile(self.folder.clone()),
            ));
        }
        visit::visit_item_mod(self, module);
        self.folder.pop();
    }

    /// Replaces the `extern crate` line for the program's own library with a `use` line. In the
    /// joined file, the library is a module and not a crate.
    fn visit_item_extern_crate(&mut self, import: &'ast syn::ItemExternCrate) {
        if self
            .settings
            .library_name
            .is_some_and(|library| import.ident == library)
        {
            if has_attribute(&import.attrs, "macro_use") {
                self.add_fact(import.span(), CodeFact::ImportsAllMacros);
            }
            let name = import
                .rename
                .as_ref()
                .map_or(&import.ident, |(_, name)| name);
            let import_it =
                format!("#[allow(unused_imports)] use crate::{LIBRARY_MODULE} as {name};");
            self.add_replacement(import.span(), import_it);
        }
    }

    fn visit_item_macro(&mut self, definition: &'ast syn::ItemMacro) {
        if let Some(name) = definition
            .ident
            .as_ref()
            .filter(|_| has_attribute(&definition.attrs, "macro_export"))
        {
            self.add_fact(name.span(), CodeFact::ExportsMacro(name.to_string()));
        }
    }

    /// Reports `#[path = "..."]` as an error. That attribute chooses another file for a module, but
    /// we find a module's file only by the module's name.
    fn visit_attribute(&mut self, attribute: &'ast Attribute) {
        if attribute.path().is_ident("path") {
            let reason = "a bundle cannot follow #[path]; name the file after its module";
            self.add_action_before(attribute.span(), Action::ReportError(reason.to_string()));
        }
    }
}

pub fn has_attribute(attributes: &[Attribute], name: &str) -> bool {
    attributes
        .iter()
        .any(|attribute| attribute.path().is_ident(name))
}

/// Whether some code has `#[test]`, `#[cfg(test)]` or `#[cfg(all(test, ...))]`.
pub fn is_test_code(node: &impl ToTokens) -> bool {
    fn is_only_for_tests(meta: &Meta) -> bool {
        match meta {
            Meta::List(list) if list.path.is_ident("cfg") || list.path.is_ident("all") => {
                let inner = list.parse_args_with(|input: ParseStream<'_>| {
                    input.parse_terminated(<Meta as syn::parse::Parse>::parse, syn::Token![,])
                });
                inner.is_ok_and(|inner| inner.iter().any(is_only_for_tests))
            }
            _ => meta.path().is_ident("test"),
        }
    }
    let attributes = |input: ParseStream<'_>| {
        Ok((
            Attribute::parse_outer(input)?,
            input.parse::<TokenStream>()?,
        ))
    };
    attributes
        .parse2(node.to_token_stream())
        .is_ok_and(|(found, _)| found.iter().any(|a| is_only_for_tests(&a.meta)))
}
