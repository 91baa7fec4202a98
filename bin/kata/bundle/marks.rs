//! Finds the places in one source file where a bundle differs from it, or depends on another.
//!
//! Modules and test code are found in the syntax tree. Paths are found in the tokens, which reach
//! inside macros and never inside strings or comments.

use std::ops::Range;
use std::path::{Path, PathBuf};

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Meta, UseTree};

use super::SEED_CONSTANT;

/// The name under which a main knows the library.
const LIBRARY: &str = "game_katas";
const NEED_CARGO: [&str; 4] = ["env", "include", "include_bytes", "include_str"];

pub enum Mark {
    Replace(String),
    /// The `;` of `mod name;`, with the module's path but no `.rs`.
    Inline(PathBuf),
    /// A name that may be a module of the library.
    Uses(String),
    Refuse(String),
}

/// The marks and the bytes that each one replaces, in the file's order.
pub fn find(
    file: &syn::File,
    text: &str,
    folder: &Path,
    seed: Option<i64>,
) -> Vec<(Range<usize>, Mark)> {
    let mut finder = Finder {
        text,
        folder: folder.into(),
        seed,
        marks: Vec::new(),
    };
    finder.visit_file(file);
    finder.visit_tokens(file.to_token_stream());
    // Stable, so where two start together, the one from the syntax tree comes first.
    finder.marks.sort_by_key(|(range, _)| range.start);
    finder.marks
}

struct Finder<'a> {
    text: &'a str,
    folder: PathBuf,
    seed: Option<i64>,
    marks: Vec<(Range<usize>, Mark)>,
}

impl Finder<'_> {
    /// A mark that replaces nothing.
    fn before(&mut self, span: Span, mark: Mark) {
        let start = span.byte_range().start;
        self.marks.push((start..start, mark));
    }

    fn replace(&mut self, span: Span, text: String) {
        self.marks.push((span.byte_range(), Mark::Replace(text)));
    }

    /// Removes some code and the space before it. After a comment, only up to that line's end.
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
        if is_test_code(node) {
            self.remove(node.span());
        }
    }

    fn visit_tokens(&mut self, tokens: TokenStream) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        for (at, token) in tokens.iter().enumerate() {
            let next = |n: usize| {
                tokens
                    .get(at + n)
                    .map(TokenTree::to_string)
                    .unwrap_or_default()
            };
            let is_macro_call = || next(1) == "!" && next(2) != "=";
            match token {
                TokenTree::Group(group) => self.visit_tokens(group.stream()),
                TokenTree::Ident(name) if name == "crate" || name == "super" || name == LIBRARY => {
                    if let (":", Some(target)) = (next(1).as_str(), tokens.get(at + 3)) {
                        for name in first_names(target, self.text) {
                            self.before(token.span(), Mark::Uses(name));
                        }
                    }
                    if name == LIBRARY {
                        self.replace(token.span(), "crate".to_string());
                    }
                }
                TokenTree::Ident(name)
                    if NEED_CARGO.contains(&&*name.to_string()) && is_macro_call() =>
                {
                    let reason =
                        format!("a grader has nothing for {name}! to read; write the value");
                    self.before(token.span(), Mark::Refuse(reason));
                }
                TokenTree::Ident(name) if name == "cfg" || name == "cfg_attr" => {
                    let condition = if is_macro_call() { next(2) } else { next(1) };
                    if condition.contains("feature =") {
                        let reason = "a grader sets no Cargo features; remove this condition";
                        self.before(token.span(), Mark::Refuse(reason.to_string()));
                    }
                }
                _ => {}
            }
        }
    }
}

impl<'ast> Visit<'ast> for Finder<'_> {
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

    fn visit_item_mod(&mut self, module: &'ast syn::ItemMod) {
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

    fn visit_item_const(&mut self, constant: &'ast syn::ItemConst) {
        if let Some(seed) = self.seed.filter(|_| constant.ident == SEED_CONSTANT) {
            self.replace(constant.expr.span(), format!("Some({seed})"));
        }
        visit::visit_item_const(self, constant);
    }

    /// In the bundle, a main is beside the library's modules, and importing one would clash with it.
    fn visit_item_use(&mut self, import: &'ast syn::ItemUse) {
        let UseTree::Path(path) = &import.tree else {
            return;
        };
        if path.ident != LIBRARY || self.folder != Path::new("bin") {
            return;
        }
        let mut kept = Vec::new();
        let prefix =
            &self.text[import.span().byte_range().start..path.ident.span().byte_range().start];
        for leaf in leaves(&path.tree) {
            let module = leaf
                .split([':', ' '])
                .next()
                .unwrap_or_default()
                .to_string();
            self.marks.push((0..0, Mark::Uses(module.clone())));
            if leaf != module {
                kept.push(format!("{prefix}crate::{leaf};"));
            }
        }
        if kept.is_empty() {
            self.remove(import.span());
        } else {
            self.replace(import.span(), kept.join("\n"));
        }
    }

    fn visit_attribute(&mut self, attribute: &'ast Attribute) {
        if attribute.path().is_ident("path") {
            let reason = "a bundle cannot follow #[path]; name the file after its module";
            self.before(attribute.span(), Mark::Refuse(reason.to_string()));
        }
    }
}

/// Whether some code has `#[test]`, `#[cfg(test)]` or `#[cfg(all(test, ...))]`.
pub fn is_test_code(node: &impl ToTokens) -> bool {
    fn needs_test(meta: &Meta) -> bool {
        match meta {
            Meta::List(list) if list.path.is_ident("cfg") || list.path.is_ident("all") => {
                let inner = list.parse_args_with(|input: ParseStream<'_>| {
                    input.parse_terminated(<Meta as syn::parse::Parse>::parse, syn::Token![,])
                });
                inner.is_ok_and(|inner| inner.iter().any(needs_test))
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
        .is_ok_and(|(found, _)| found.iter().any(|a| needs_test(&a.meta)))
}

/// The names that can follow `crate::`: `a`, or `a` and `c` in `{a::b, c}`. After a `*`, any word
/// in the file that starts a path may be one.
fn first_names(target: &TokenTree, text: &str) -> Vec<String> {
    match target {
        TokenTree::Group(group) => {
            let tokens: Vec<TokenTree> = group.stream().into_iter().collect();
            let entries = tokens.split(|token| token.to_string() == ",");
            entries
                .filter_map(<[_]>::first)
                .flat_map(|first| first_names(first, text))
                .collect()
        }
        TokenTree::Punct(star) if star.as_char() == '*' => {
            let last_word = |text: &str| {
                text.rsplit(|c: char| !c.is_alphanumeric() && c != '_')
                    .next()
                    .map(String::from)
            };
            text.split("::").filter_map(last_word).collect()
        }
        name => vec![name.to_string()],
    }
}

/// `{a::{self, B}, c as d}` has the leaves `a`, `a::B` and `c as d`.
fn leaves(tree: &UseTree) -> Vec<String> {
    match tree {
        UseTree::Group(group) => group.items.iter().flat_map(leaves).collect(),
        UseTree::Path(path) => {
            let join = |leaf: String| match leaf.strip_prefix("self") {
                Some(rest) if rest.is_empty() || rest.starts_with(' ') => {
                    format!("{}{rest}", path.ident)
                }
                _ => format!("{}::{leaf}", path.ident),
            };
            leaves(&path.tree).into_iter().map(join).collect()
        }
        leaf => vec![leaf.to_token_stream().to_string()],
    }
}
