//! Finds compilers and interpreters.
//!
//! The program on the PATH is often only a wrapper: rustup's, pyenv's, or the Windows Store's
//! `python3`, which only shows an advertisement. So we ask each one for the path of the real
//! program. This also proves that it works, and the cases start faster without the wrapper.

use std::env::{self, consts::EXE_EXTENSION};
use std::path::{self, Path, PathBuf};

use anyhow::{bail, Context, Result};

use crate::files;
use crate::process::{Launch, Runner};

pub fn first_of(names: &[&str]) -> Result<PathBuf> {
    installed(names)
        .next()
        .with_context(|| not_found_message(names))
}

pub fn rustc(runner: &Runner) -> Result<PathBuf> {
    ask_for_real_path(runner, &["rustc"], &["--print", "sysroot"], |output| {
        in_bin(output, "rustc")
    })
}

pub fn python(runner: &Runner) -> Result<PathBuf> {
    let names = ["python3", "python", "py"];
    let script = "import sys; print(sys.executable)";
    let question = ["-IS", "-X", "utf8", "-c", script];
    ask_for_real_path(runner, &names, &question, |output| output.into())
}

pub fn node(runner: &Runner) -> Result<PathBuf> {
    let question = ["-p", "process.execPath"];
    ask_for_real_path(runner, &["node", "nodejs"], &question, |output| {
        output.into()
    })
}

pub fn javac(runner: &Runner) -> Result<PathBuf> {
    let found = first_of(&["javac"])?;
    // Java is slow to start. So we ask for the real path only if `javac` is a wrapper script.
    if files::read(&found)?.starts_with(b"#!") {
        let question = ["-J-XshowSettings:properties", "-version"];
        ask_for_real_path(runner, &["javac"], &question, |output| {
            let home = output.strip_prefix("java.home = ").unwrap_or_default();
            in_bin(home, "javac")
        })
    } else if cfg!(unix) {
        Ok(found.canonicalize()?)
    } else {
        Ok(found)
    }
}

/// The program called `name` in the same folder as `tool`, or else on the PATH.
pub fn beside(tool: &Path, name: &str) -> Result<PathBuf> {
    which::which(tool.with_file_name(name)).or_else(|_| first_of(&[name]))
}

/// Runs each program in `names` with the arguments `question`, until one prints the path of the
/// real program. `read` converts a line of the output to that path.
fn ask_for_real_path(
    runner: &Runner,
    names: &[&str],
    question: &[&str],
    read: fn(&str) -> PathBuf,
) -> Result<PathBuf> {
    // The user installed these programs, so they need no confinement. They run in the user's
    // working folder, because a file there may choose the version.
    let unconfined = Runner {
        jail: None,
        ..runner.clone()
    };
    let mut problem = None;
    for program in installed(names) {
        let launch = Launch::new(&program).args(question);
        let output = match unconfined.run_tool(&launch, &unconfined.workspace, &env::current_dir()?)
        {
            Ok(run) if run.succeeded() => {
                let output = run.messages();
                let mut paths = output.lines().map(|line| read(line.trim()));
                if let Some(real) = paths.rfind(|path| path.is_absolute() && path.is_file()) {
                    return Ok(real);
                }
                output
            }
            Ok(run) => run.messages(),
            Err(error) => format!("{error:#}"),
        };
        let output = output.lines().next().unwrap_or("it prints nothing");
        problem.get_or_insert(format!("{} does not work: {output}", program.display()));
    }
    bail!(problem.unwrap_or_else(|| not_found_message(names)))
}

fn installed<'a>(names: &'a [&str]) -> impl Iterator<Item = PathBuf> + 'a {
    let found = names.iter().flat_map(which::which_all).flatten();
    found.flat_map(path::absolute)
}

fn in_bin(home: &str, name: &str) -> PathBuf {
    Path::new(home)
        .join("bin")
        .join(name)
        .with_extension(EXE_EXTENSION)
}

fn not_found_message(names: &[&str]) -> String {
    format!(
        "cannot find the program {}; install it, or put it on the PATH",
        names[0]
    )
}
