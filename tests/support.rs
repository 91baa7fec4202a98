//! What the tests share: running a kata, as a process or in this one, and handling folders.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use assert_cmd::Command;
use game_katas::args::Args;
use game_katas::console::Console;
use game_katas::{owca, valley};
use rand::rngs::StdRng;
use rand::SeedableRng;
use walkdir::WalkDir;

/// A path in the repository.
pub fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Cargo builds all of the package's programs into one folder.
pub fn program_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_BIN_EXE_priest"))
        .with_file_name(name)
        .with_extension(std::env::consts::EXE_EXTENSION)
}

/// A program that is stopped if it hangs.
pub fn program(name: &str, folder: &Path) -> Command {
    let mut command = Command::new(program_path(name));
    command
        .current_dir(folder)
        .timeout(Duration::from_secs(120));
    command
}

pub fn play_valley(args: &str, input: impl AsRef<[u8]>) -> String {
    let options = valley::Options::parse(Args::new(args.split_whitespace()), None).unwrap();
    let mut output = Vec::new();
    valley::run(
        Console::new(input.as_ref(), &mut output, std::io::sink()),
        options,
    )
    .unwrap();
    String::from_utf8(output).unwrap()
}

pub fn play_owca(folder: &Path, seed: u64, input: impl AsRef<[u8]>) -> String {
    let options = owca::Options::parse(Args::new(["--echo"]), Some(seed as i64)).unwrap();
    let mut output = Vec::new();
    owca::run(
        Console::new(input.as_ref(), &mut output, std::io::sink()),
        options,
        folder,
    )
    .unwrap();
    String::from_utf8(output).unwrap()
}

/// The same scenarios on every run, each with the seed to name in a failure.
pub fn scenarios(count: u64) -> impl Iterator<Item = (u64, StdRng)> {
    (0..count).map(|seed| (seed, StdRng::seed_from_u64(seed)))
}

/// The whole numbers in a line, in order.
pub fn numbers(line: &str) -> Vec<u64> {
    line.split(|c: char| !c.is_ascii_digit())
        .filter_map(|digits| digits.parse().ok())
        .collect()
}

/// Files by their path, written with `/`.
pub type Files = BTreeMap<String, Vec<u8>>;

/// Every file under `folder`, which need not exist.
pub fn files_in(folder: &Path) -> Files {
    let files = WalkDir::new(folder)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    let name = |path: &Path| {
        path.strip_prefix(folder)
            .unwrap()
            .to_str()
            .unwrap()
            .replace('\\', "/")
    };
    files
        .map(|file| (name(file.path()), fs::read(file.path()).unwrap()))
        .collect()
}

pub fn write_files<N: AsRef<Path>, B: AsRef<[u8]>>(
    folder: &Path,
    files: impl IntoIterator<Item = (N, B)>,
) {
    for (name, bytes) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
}
