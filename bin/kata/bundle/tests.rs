//! Bundles small made-up projects, such as a learner might turn the sources into.

use std::path::Path;

use super::assemble::assemble;
use super::check;

const MAIN: &str = "fn main() { game_katas::toy::play() }";

/// `files` come before the defaults for `bin/toy.rs` and `src/lib.rs`.
fn bundle(files: &[(&'static str, &'static str)]) -> Result<String, String> {
    let defaults = [("bin/toy.rs", MAIN), ("src/lib.rs", "pub mod toy;")];
    let sources = |path: &Path| {
        files
            .iter()
            .chain(&defaults)
            .find(|file| path == Path::new(file.0))
            .map(|file| file.1)
    };
    let bundle = assemble(&sources, "toy", Some(-7)).map_err(|error| error.to_string())?;
    check::compiles(&bundle).map_err(|error| error.to_string())?;
    Ok(bundle.text())
}

#[test]
fn nested_modules_are_copied_with_their_comments_and_strings() {
    let found = bundle(&[
        (
            "src/toy/mod.rs",
            "\u{FEFF}//! Tōy 🎲\r\nmod a;\r\npub fn play() { a::b::c::say() }",
        ),
        (
            "src/toy/a.rs",
            "pub mod b { /* é */ pub mod c; } // no newline",
        ),
        (
            "src/toy/a/b/c.rs",
            "pub fn say() { println!(\"one\n  game_katas::two crate::x mod y;\") }\n",
        ),
    ]);
    let expected = "\
fn main() { crate::toy::play() }

pub mod toy {
//! Tōy 🎲
mod a {
pub mod b { /* é */ pub mod c {
pub fn say() { println!(\"one\n  game_katas::two crate::x mod y;\") }
} } // no newline
}
pub fn play() { a::b::c::say() }
}
";
    assert_eq!(found.unwrap(), expected);
}

#[test]
fn only_the_modules_in_use_come_along_however_they_are_named() {
    let found = bundle(&[
        ("src/lib.rs", "pub mod toy; mod a; mod b; mod c; mod d; mod unused; #[macro_use] mod shout;"),
        ("src/toy.rs", "use crate::{a::A, b}; // crate::unused\npub fn play() { shout!(A, b::B, \"crate::unused\") }"),
        ("src/shout.rs", "macro_rules! shout { ($($x:expr),*) => { drop(($($x),*, $crate::c::C)) } }"),
        ("src/a.rs", "pub struct A;"),
        ("src/b.rs", "pub struct B;"),
        ("src/c.rs", "use super::*; pub const C: u8 = d::D;"),
        ("src/d.rs", "pub const D: u8 = 1;"),
        ("src/unused.rs", "not even Rust"),
    ]);
    assert!(!found.unwrap().contains("mod unused"));
}

#[test]
fn test_code_is_left_out_with_what_only_it_uses() {
    let toy = "\
pub fn play() {
    #[cfg(test)]
    crate::helper::log();
}
struct Die;
impl Die {
    /// Loaded.
    #[cfg(all(unix, test))]
    fn loaded() {}
}
#[cfg(not(test))]
fn real() {} // kept
#[test]
fn rolls() { env!(\"X\"); }
#[cfg(test)]
mod tests;
";
    let found = bundle(&[
        (
            "src/lib.rs",
            "pub mod toy;\nmod helper;\n#[cfg(test)] fn x() {}",
        ),
        ("src/toy.rs", toy),
    ]);
    let kept =
        "pub fn play() {\n}\nstruct Die;\nimpl Die {\n}\n#[cfg(not(test))]\nfn real() {} // kept\n";
    assert_eq!(
        found.unwrap(),
        format!("fn main() {{ crate::toy::play() }}\n\npub mod toy {{\n{kept}}}\n")
    );
}

#[test]
fn a_main_keeps_the_imports_that_do_not_clash_and_gets_its_seed() {
    let main = "\
use game_katas::{toy::{self, play}, toy as game};
const DEFAULT_SEED: Option<i64> = None;
fn main() { play(); toy::play(); game::play(); }";
    let found = bundle(&[("bin/toy.rs", main), ("src/toy.rs", "pub fn play() {}")]).unwrap();
    let start = "use crate::toy::play;\nuse crate::toy as game;\nconst DEFAULT_SEED: Option<i64> = Some(-7);\n";
    assert!(found.starts_with(start), "{found}");
}

#[test]
fn what_cannot_be_bundled_is_an_error_with_its_line() {
    for (toy, cause) in [
        ("pub fn play() {}\nfn broken( {}", "cannot parse"),
        ("pub fn play() {}\nmod lost;", "has no file"),
        ("pub fn play() {}\n#[path = \"x.rs\"] mod y;", "#[path]"),
        (
            "pub fn play() {}\n#[cfg(feature = \"tool\")] fn f() {}",
            "features",
        ),
        (
            "pub fn play() {\nif cfg!(feature = \"tool\") {} }",
            "features",
        ),
        (
            "pub fn play() {\nprintln!(\"{}\", include_str!(\"art.txt\")) }",
            "include_str!",
        ),
        ("pub fn play() {\nenv!(\"CARGO_PKG_NAME\"); }", "env!"),
        ("pub fn play() {}\nuse rand::Rng;", "rand"),
        ("pub fn play() {\nu8::try_from(1_u32); }", "try_from"),
        (
            "pub fn play() { let _x = 1;\npanic!(\"{_x}\") }",
            "placeholder",
        ),
    ] {
        let error = bundle(&[("src/toy.rs", toy)]).unwrap_err();
        assert!(
            error.starts_with("src/toy.rs:2: ") && error.contains(cause),
            "{toy}: {error}"
        );
    }
    let error = bundle(&[("src/lib.rs", "pub mod toy;\npub use toy::play;")]).unwrap_err();
    assert!(error.starts_with("src/lib.rs:2: "), "{error}");
}
