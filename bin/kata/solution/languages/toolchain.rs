//! Finds compilers and interpreters.
//!
//! What is on the PATH is often a wrapper: rustup's, pyenv's, or the Windows Store's `python3`,
//! which only shows an advert. So each one is asked where its real program is. That proves that it
//! starts, and the cases do not have to wait for the wrapper.

use std::env::{self, consts::EXE_EXTENSION};
use std::path::{self, Path, PathBuf};

use anyhow::{bail, Context, Result};

use crate::files;
use crate::process::{Launch, Runner};

pub fn first_of(names: &[&str]) -> Result<PathBuf> {
    installed(names).next().with_context(|| missing(names))
}

pub fn rustc(runner: &Runner) -> Result<PathBuf> {
    ask(runner, &["rustc"], &["--print", "sysroot"], |output| {
        in_bin(output, "rustc")
    })
}

pub fn python(runner: &Runner) -> Result<PathBuf> {
    let names = ["python3", "python", "py"];
    let script = "import sys; print(sys.executable)";
    let question = ["-IS", "-X", "utf8", "-c", script];
    ask(runner, &names, &question, |output| output.into())
}

pub fn node(runner: &Runner) -> Result<PathBuf> {
    let question = ["-p", "process.execPath"];
    ask(runner, &["node", "nodejs"], &question, |output| {
        output.into()
    })
}

pub fn javac(runner: &Runner) -> Result<PathBuf> {
    let found = first_of(&["javac"])?;
    // Java is slow to start, so only a script is asked.
    if files::read(&found)?.starts_with(b"#!") {
        let question = ["-J-XshowSettings:properties", "-version"];
        ask(runner, &["javac"], &question, |output| {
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

/// Runs each of `names` until one prints a line from which `read` makes the path of a file.
fn ask(
    runner: &Runner,
    names: &[&str],
    question: &[&str],
    read: fn(&str) -> PathBuf,
) -> Result<PathBuf> {
    // These are the user's own programs, and the working folder may say which version they want.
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
    bail!(problem.unwrap_or_else(|| missing(names)))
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

fn missing(names: &[&str]) -> String {
    format!(
        "cannot find the program {}; install it, or put it on the PATH",
        names[0]
    )
}
