//! The real katas' bundles. `bin/kata/bundle/tests.rs` tries other sources.

use std::collections::{BTreeMap, HashSet};

use super::*;
use crate::support::files_in;

/// Each kata's bundle for seed 42, made once.
static BUNDLES: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
    let bundle =
        |name: &str| stdout(&kata(&env::temp_dir(), &format!("bundle {name} --seed 42")).success());
    katas()
        .into_iter()
        .map(|name| (name.clone(), bundle(&name)))
        .collect()
});

/// Compiles with a bare `rustc`, and runs every case on the result.
fn compiles_and_passes(name: &str, rustc: &str, flags: &[&str]) {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("main.rs"), &BUNDLES[name]).unwrap();
    let mut compiler = assert_cmd::Command::new(rustc);
    compiler.args(flags).args(["main.rs", "-o", "main.exe"]);
    compiler.current_dir(folder).assert().success().stderr("");
    kata(folder, &format!("judge {name} main.exe --all --exact")).success();

    // Every sample is for seed 42, which is now the default.
    let sample = |part| fs::read(repo(&format!("cases/{name}/sample.{part}"))).unwrap();
    let mut graded = assert_cmd::Command::new(folder.join("main.exe"));
    graded
        .current_dir(folder)
        .write_stdin(sample("in"))
        .assert()
        .success()
        .stdout(sample("ans"))
        .stderr("");
}

// These two leave out `-O`, which changes no warning and takes longer than all other tests together.
#[test]
fn each_passes_with_no_edition() {
    katas()
        .iter()
        .for_each(|name| compiles_and_passes(name, "rustc", &[]));
}

#[test]
fn each_passes_with_the_newest_edition() {
    katas()
        .iter()
        .for_each(|name| compiles_and_passes(name, "rustc", &["--edition=2024"]));
}

fn each_passes_optimised(rustc: &str, editions: &[&str]) {
    for name in katas() {
        compiles_and_passes(&name, rustc, &["-O"]);
        for edition in editions {
            compiles_and_passes(&name, rustc, &["-O", "--edition", edition]);
        }
    }
}

#[test]
#[ignore = "slow: compiles with -O"]
fn each_passes_as_graders_build_it_with_every_edition() {
    each_passes_optimised("rustc", &["2018", "2021", "2024"]);
}

#[test]
#[ignore = "needs Rust 1.70, named by OLD_RUSTC"]
fn each_passes_as_graders_build_it_on_rust_1_70() {
    let old = env::var("OLD_RUSTC").expect("OLD_RUSTC is the path of a rustc 1.70");
    assert_cmd::Command::new(&old)
        .arg("--version")
        .assert()
        .stdout(contains("rustc 1.70"));
    each_passes_optimised(&old, &["2018", "2021"]);
}

#[test]
fn each_is_its_own_source_and_no_more_within_its_size_limit() {
    for (name, limit) in [("priest", 50_000), ("valley", 50_000), ("owca", 128 * 1024)] {
        let bundle = &BUNDLES[name];
        assert!(bundle.len() < limit, "{name} has {} bytes", bundle.len());
        assert!(!bundle.contains("#[test]") && !bundle.contains("cfg(test)"));
        for other in katas() {
            assert_eq!(bundle.contains(&format!("mod {other} {{")), other == name);
        }

        let lines: HashSet<&str> = bundle.lines().collect();
        for (file, bytes) in files_in(&repo("src")) {
            if file.starts_with(name) && !file.ends_with("tests.rs") {
                let is_a_module = |line: &str| line.contains("mod ") || line == "#[cfg(test)]";
                let source = String::from_utf8(bytes).unwrap();
                assert_eq!(
                    source
                        .lines()
                        .find(|line| !lines.contains(line) && !is_a_module(line)),
                    None
                );
            }
        }
    }
}

#[test]
fn a_file_that_cannot_be_written_is_exit_2_with_the_reason() {
    refuses(
        &env::temp_dir(),
        "bundle priest -o no/such/folder.rs",
        "cannot write no/such/folder.rs: ",
    );
}
