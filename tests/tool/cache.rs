//! The build cache is used, and is never stale.

use super::*;

/// Builds with `file` saying `ok` and then `no`. The edit keeps the file's size and time.
fn sees_an_edit(files: &[(&str, &str)], solution: &str, file: &str) {
    let folder = stage(&[""]);
    write_files(folder.path(), files.iter().copied());
    let judge = || {
        verdicts(&kata(
            folder.path(),
            &format!("judge priest --cases mine --json {solution}"),
        ))
    };
    assert_eq!(judge(), "AC");

    let path = folder.path().join(file);
    let changed = fs::metadata(&path).unwrap().modified().unwrap();
    fs::write(
        &path,
        fs::read_to_string(&path).unwrap().replace("ok", "no"),
    )
    .unwrap();
    fs::File::options()
        .write(true)
        .open(&path)
        .unwrap()
        .set_modified(changed)
        .unwrap();
    assert_eq!(judge(), "WA");
}

const MAIN: &str = "mod deep; fn main() { println!(\"{}\", deep::word::WORD) }";

#[test]
fn an_edited_module_or_included_file_is_seen() {
    let files = |word| {
        [
            ("a/main.rs", MAIN),
            ("a/deep.rs", "pub mod word;"),
            ("a/deep/word.rs", word),
            ("word.txt", "ok"),
        ]
    };
    sees_an_edit(
        &files("pub const WORD: &str = \"ok\";"),
        "a/main.rs",
        "a/deep/word.rs",
    );
    sees_an_edit(
        &files("pub const WORD: &str = include_str!(\"../../word.txt\");"),
        "a",
        "word.txt",
    );
}

#[test]
#[ignore = "needs a C compiler"]
fn an_edited_header_is_seen_wherever_it_is() {
    let main = "#include <stdio.h>\n#include \"../far/one.h\"\nint main(void) { puts(WORD); }";
    let files = [
        ("a/main.c", main),
        ("far/one.h", "#include \"two.inc\""),
        ("far/two.inc", "#define WORD \"ok\""),
    ];
    sees_an_edit(&files, "a/main.c", "far/two.inc");
}

#[test]
#[ignore = "needs to download a crate"]
fn an_edit_is_seen_in_a_project_whose_dependencies_are_kept() {
    let manifest =
        "[package]\nname = 'hw'\nversion = '0.1.0'\nedition = '2021'\n[dependencies]\nitoa = '1'";
    let main = "fn main() { itoa::Buffer::new(); println!(\"ok\") }";
    sees_an_edit(
        &[("hw/Cargo.toml", manifest), ("hw/src/main.rs", main)],
        "hw",
        "hw/src/main.rs",
    );
}

#[test]
fn an_unchanged_solution_is_not_built_again_and_no_cache_is_no_fault() {
    let folder = stage(&[""]);
    write_files(folder.path(), [("a.rs", "fn main() { println!(\"ok\") }")]);
    let judge = |cache: &str| {
        let mut command = tool(folder.path());
        command.env("XDG_CACHE_HOME", folder.path().join(cache));
        run(command.args(["judge", "priest", "--cases=mine", "a.rs"])).success();
    };
    let built_at = || {
        let files = walkdir::WalkDir::new(folder.path().join("cache"))
            .into_iter()
            .flatten();
        let programs = files.filter(|file| file.path().file_stem() == Some("solution".as_ref()));
        programs
            .map(|file| file.metadata().unwrap().modified().unwrap())
            .collect::<Vec<_>>()
    };
    judge("cache");
    let first = built_at();
    judge("cache");
    assert!(!first.is_empty() && built_at() == first);
    judge("a.rs/not-a-folder");
}
