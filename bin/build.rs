//! Runs before the package is compiled, and writes a golden test for each case.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    println!("cargo:rerun-if-changed=cases");
    // The tool contains a copy of these folders too, so a new file in one must rebuild it.
    if env::var_os("CARGO_FEATURE_TOOL").is_some() {
        println!("cargo:rerun-if-changed=bin");
        println!("cargo:rerun-if-changed=src");
    }
    fs::write(out.join("case_tests.rs"), case_tests()?)
}

/// A test for each case, so that a failure names its case and `cargo test NAME` runs just that.
fn case_tests() -> io::Result<String> {
    let mut code = String::new();
    for kata in stems(Path::new("cases"), Path::is_dir)? {
        code += &format!("mod r#{} {{\n", identifier(&kata));
        let is_input = |path: &Path| path.extension() == Some("in".as_ref());
        for case in stems(&Path::new("cases").join(&kata), is_input)? {
            let test = identifier(&case);
            code += &format!("#[test] fn r#{test}() {{ super::check({kata:?}, {case:?}) }}\n");
        }
        code += "}\n";
    }
    Ok(code)
}

/// The names, without their extensions, of the wanted entries of a folder.
fn stems(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> io::Result<Vec<String>> {
    let mut stems = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if is_wanted(&path) {
            stems.extend(
                path.file_stem()
                    .map(|stem| stem.to_string_lossy().into_owned()),
            );
        }
    }
    stems.sort();
    Ok(stems)
}

fn identifier(name: &str) -> String {
    let name = name
        .to_lowercase()
        .replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    if name.starts_with(|c: char| c.is_ascii_digit()) {
        format!("_{name}")
    } else {
        name
    }
}
