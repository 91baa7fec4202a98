//! Finds the places in a Rust file that must change when the files are joined into one file (the
//! *bundle*). Each place gets a [`Mark`], which says what to do there.
//!
//! We find modules and test code in the syntax tree. We find paths such as `crate::x` in the list
//! of tokens, because that list includes the code inside macros, but not comments or the text
//! inside strings.

use std::ops::Range;
use std::path::{Path, PathBuf};

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Meta};

use crate::solution::languages::join::seed::SEED_CONSTANT;

/// In the joined file, the library's code is in a module with this name.
pub const LIBRARY_MODULE: &str = "library";
/// These macros read a file or an environment variable while the code is compiled. An online judge
/// does not have those files or variables.
const UNSUPPORTED_MACROS: [&str; 4] = ["env", "include", "include_bytes", "include_str"];

/// What to do at one place in the file.
pub enum Mark {
    Replace(String),
    /// Replace the `;` of `mod name;` with the module's code. The value is the path of the module's
    /// file, without `.rs`.
    Inline(PathBuf),
    Fact(Fact),
    Refuse(String),
}

/// A fact about one part of the joined code, which we need when we copy another part.
#[derive(PartialEq, Eq, PartialOrd, Ord, Clone)]
pub enum Fact {
    /// The code has this word, so it may need a module with that name.
    Mentions(String),
    ExportsMacro(String),
    /// The code has `#[macro_use] extern crate`.
    WantsAllMacros,
    HasSeed,
}

/// The settings for copying one crate into the joined file.
#[derive(Clone, Copy, Default)]
pub struct CrateSettings<'a> {
    /// The name of the module that the crate becomes. `None` if the joined file has only this
    /// crate.
    pub module: Option<&'a str>,
    /// The name that this crate's code uses for the library.
    pub library: Option<&'a str>,
    /// Whether the macros in the crate's modules must be usable outside those modules.
    pub shares_macros: bool,
    pub seed: Option<i64>,
}

/// Returns the changes to make in a file, from top to bottom. Each change comes with the range of
/// bytes that it replaces.
pub fn find(
    file: &syn::File,
    text: &str,
    folder: &Path,
    settings: CrateSettings<'_>,
) -> Vec<(Range<usize>, Mark)> {
    let mut finder = MarkFinder {
        text,
        folder: folder.into(),
        settings,
        may_have_tests: text.contains("test"),
        marks: Vec::new(),
    };
    finder.visit_file(file);
    finder.visit_tokens(file.to_token_stream());
    // If two marks start at the same position, this sort keeps their order. So the mark from
    // `visit_file` stays first.
    finder.marks.sort_by_key(|(range, _)| range.start);
    finder.marks
}

struct MarkFinder<'a> {
    text: &'a str,
    folder: PathBuf,
    settings: CrateSettings<'a>,
    /// Looking for tests is slow, and a file without the word `test` has none.
    may_have_tests: bool,
    marks: Vec<(Range<usize>, Mark)>,
}

impl MarkFinder<'_> {
    /// Adds a mark just before `span`. The code in `span` is not replaced.
    fn add_mark_before(&mut self, span: Span, mark: Mark) {
        let start = span.byte_range().start;
        self.marks.push((start..start, mark));
    }

    fn replace(&mut self, span: Span, text: String) {
        self.marks.push((span.byte_range(), Mark::Replace(text)));
    }

    /// Removes the code in `span`. If that code is at the end of a line, the spaces and line ends
    /// before the code are removed too.
    fn remove(&mut self, span: Span) {
        let Range { start, end } = span.byte_range();
        let ends_its_line = self.text[end..].starts_with('\n');
        let start = if ends_its_line {
            self.text[..start].trim_end().len()
        } else {
            start
        };
        self.marks.push((start..end, Mark::Replace(String::new())));
    }

    fn remove_if_test(&mut self, node: &impl ToTokens) {
        if self.may_have_tests && is_test_code(node) {
            self.remove(node.span());
        }
    }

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
            self.add_mark_before(span, Mark::Fact(Fact::Mentions(name.clone())));

            if let Some(module) = self
                .settings
                .module
                .filter(|_| name == "crate" && starts_a_path)
            {
                self.replace(span, format!("crate::{module}"));
            } else if self.settings.library == Some(&name) && starts_a_path {
                // If the library is called `game`, then `::game` means the library. But `a::game`
                // means something inside the module `a`.
                let is_inner = follows_colons
                    && self.text[..span.byte_range().start - 2]
                        .ends_with(|c: char| c.is_alphanumeric() || "_>".contains(c));
                let start = span.byte_range().start - if follows_colons { 2 } else { 0 };
                if !is_inner {
                    self.marks.push((
                        start..span.byte_range().end,
                        Mark::Replace(format!("crate::{LIBRARY_MODULE}")),
                    ));
                }
            } else if UNSUPPORTED_MACROS.contains(&name.as_str()) && is_a_macro_call {
                let reason =
                    format!("{name}! cannot work on a grader; write its value in the code");
                self.add_mark_before(span, Mark::Refuse(reason));
            } else if name == "cfg" || name == "cfg_attr" {
                let condition = tokens.get(at + 1 + usize::from(is_a_macro_call));
                if condition.is_some_and(|it| it.to_string().contains("feature =")) {
                    let reason = "a grader sets no Cargo features; remove this condition";
                    self.add_mark_before(span, Mark::Refuse(reason.to_string()));
                }
            }
        }
    }
}

impl<'ast> Visit<'ast> for MarkFinder<'_> {
    fn visit_item(&mut self, item: &'ast syn::Item) {
        self.remove_if_test(item);
        visit::visit_item(self, item);
    }

    fn visit_impl_item(&mut self, item: &'ast syn::ImplItem) {
        self.remove_if_test(item);
        visit::visit_impl_item(self, item);
    }

    fn visit_stmt(&mut self, statement: &'ast syn::Stmt) {
        self.remove_if_test(statement);
        visit::visit_stmt(self, statement);
    }

    /// Marks the place where the file of a module must be inserted.
    fn visit_item_mod(&mut self, module: &'ast syn::ItemMod) {
        // If a module has the same name as the library, that name now means the module. So we stop
        // replacing the name.
        self.settings
            .library
            .take_if(|library| module.ident == library);
        if self.settings.shares_macros {
            self.add_mark_before(module.span(), Mark::Replace("#[macro_use] ".to_string()));
        }
        self.folder.push(module.ident.unraw().to_string());
        if let Some(semicolon) = module.semi {
            self.marks.push((
                semicolon.span.byte_range(),
                Mark::Inline(self.folder.clone()),
            ));
        }
        visit::visit_item_mod(self, module);
        self.folder.pop();
    }

    /// Replaces `extern crate` for the program's own library, which becomes a module.
    fn visit_item_extern_crate(&mut self, import: &'ast syn::ItemExternCrate) {
        if self
            .settings
            .library
            .is_some_and(|library| import.ident == library)
        {
            if has_attribute(&import.attrs, "macro_use") {
                self.add_mark_before(import.span(), Mark::Fact(Fact::WantsAllMacros));
            }
            let name = import
                .rename
                .as_ref()
                .map_or(&import.ident, |(_, name)| name);
            let import_it =
                format!("#[allow(unused_imports)] use crate::{LIBRARY_MODULE} as {name};");
            self.replace(import.span(), import_it);
        }
    }

    /// Records each macro that has `#[macro_export]`.
    fn visit_item_macro(&mut self, definition: &'ast syn::ItemMacro) {
        if let Some(name) = definition
            .ident
            .as_ref()
            .filter(|_| has_attribute(&definition.attrs, "macro_export"))
        {
            self.add_mark_before(
                name.span(),
                Mark::Fact(Fact::ExportsMacro(name.to_string())),
            );
        }
    }

    /// Gives `DEFAULT_SEED` its new value.
    fn visit_item_const(&mut self, constant: &'ast syn::ItemConst) {
        if let Some(seed) = self
            .settings
            .seed
            .filter(|_| constant.ident == SEED_CONSTANT)
        {
            let is_optional = constant
                .ty
                .to_token_stream()
                .to_string()
                .starts_with("Option");
            self.add_mark_before(constant.ident.span(), Mark::Fact(Fact::HasSeed));
            self.replace(
                constant.expr.span(),
                if is_optional {
                    format!("Some({seed})")
                } else {
                    seed.to_string()
                },
            );
        }
        visit::visit_item_const(self, constant);
    }

    /// Refuses `#[path]`.
    fn visit_attribute(&mut self, attribute: &'ast Attribute) {
        if attribute.path().is_ident("path") {
            let reason = "a bundle cannot follow #[path]; name the file after its module";
            self.add_mark_before(attribute.span(), Mark::Refuse(reason.to_string()));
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
