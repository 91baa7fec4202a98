//! Turns what the user named, a source file, an executable or a command, into something that can be
//! started from any folder.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use anyhow::{ensure, Context, Result};

use crate::output;
use crate::process::{self, Ending, Limits};

const COMPILER_LIMITS: Limits = Limits {
    time: Duration::from_secs(300),
    memory_mib: 4096,
};

/// A solution as the command line names it.
#[derive(clap::Args)]
pub struct Named {
    /// A source file (.rs .py .java .c .cpp .js) or an executable
    #[arg(value_name = "SOLUTION", conflicts_with = "command")]
    pub file: Option<PathBuf>,
    /// Or the command that runs it
    #[arg(last = true)]
    pub command: Vec<String>,
}

impl Named {
    /// What the user typed, to repeat it. It goes last, because of the `--`.
    pub fn words(&self) -> Vec<String> {
        match &self.file {
            Some(file) => vec![file.display().to_string()],
            None if self.command.is_empty() => Vec::new(),
            None => [&["--".to_string()], &self.command[..]].concat(),
        }
    }

    /// Compiles the solution, where that is needed, into the folder `build`.
    pub fn prepare(&self, build: &Path, limits: Limits) -> Result<Prepared> {
        match (&self.file, self.command.split_first()) {
            (Some(file), _) => from_file(file, build, limits),
            (None, Some((program, args))) => {
                let program = find(
                    &[program],
                    "give its path, or name a source file without --",
                )?;
                let is_ours =
                    |arg: &&String| ["--only", "--all", "--json", "--runs"].contains(&arg.as_str());
                if let Some(flag) = args.iter().find(is_ours) {
                    output::note(&format!(
                        "{flag} is after --, so it goes to the solution, not to kata"
                    ));
                }
                let args = args.iter().map(|arg| anchored(arg)).collect();
                Ok(Prepared::Ready(Solution { program, args }))
            }
            (None, None) => anyhow::bail!("name a solution: a file, or -- and a command"),
        }
    }
}

pub enum Prepared {
    Ready(Solution),
    /// With the compiler's messages.
    CompileError(Vec<u8>),
}

/// A program and its first arguments, with every path made absolute.
pub struct Solution {
    program: PathBuf,
    args: Vec<OsString>,
}

impl Solution {
    pub fn command(&self) -> Result<Command> {
        let mut command = Command::new(&self.program);
        command.args(&self.args);
        // `java Main` looks in the working folder, which means the user's.
        if env::var_os("CLASSPATH").is_none() && self.program.file_stem() == Some("java".as_ref()) {
            command.env("CLASSPATH", env::current_dir()?);
        }
        Ok(command)
    }
}

/// A list of arguments, from strings and paths alike.
macro_rules! args {
    ($($arg:expr),*) => { vec![$(OsString::from(&$arg)),*] };
}

/// Compiles a bundle exactly as a grader would.
pub fn from_bundle(text: &str, build: &Path) -> Result<Prepared> {
    let (file, program) = (build.join("bundle.rs"), executable_in(build));
    fs::write(&file, text)?;
    let compile = tool(&["rustc"], args!["-O", file, "-o", program])?;
    compiled(
        compile,
        Solution {
            program,
            args: Vec::new(),
        },
    )
}

fn from_file(typed: &Path, build: &Path, limits: Limits) -> Result<Prepared> {
    ensure!(
        typed.is_file(),
        "there is no file {}; check the path, or put -- before a command",
        typed.display()
    );
    let file = path::absolute(typed)?;
    let program = executable_in(build);
    let built = Solution {
        program: program.clone(),
        args: Vec::new(),
    };
    let extension = file
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    match extension.as_str() {
        "rs" => {
            let args = args![
                "-O",
                "--edition=2021",
                "--crate-name=solution",
                file,
                "-o",
                program
            ];
            compiled(tool(&["rustc"], args)?, built)
        }
        "c" => compiled(
            tool(
                &["cc", "gcc", "clang"],
                args!["-O2", file, "-o", program, "-lm"],
            )?,
            built,
        ),
        "cpp" | "cc" => {
            let args = args!["-O2", "-std=gnu++20", file, "-o", program];
            compiled(tool(&["c++", "g++", "clang++"], args)?, built)
        }
        "java" => java(&file, build, limits),
        "js" => compiled(
            tool(&["node"], args!["--check", file])?,
            tool(&["node"], args![file])?,
        ),
        "py" => {
            let python = |args| tool(&["python3", "python"], args);
            let cache = format!("pycache_prefix={}", build.display());
            // Without that setting, Python would leave a __pycache__ in the user's folder.
            let check = python(args!["-X", cache, "-m", "py_compile", file])?;
            compiled(check, python(args!["-B", "-X", "utf8", file])?)
        }
        _ => {
            let way_out = "make it executable, or name a .rs, .py, .java, .c, .cpp or .js file";
            let program = which::which(&file)
                .ok()
                .with_context(|| format!("cannot run {}; {way_out}", typed.display()))?;
            Ok(Prepared::Ready(Solution {
                program,
                args: Vec::new(),
            }))
        }
    }
}

fn java(file: &Path, build: &Path, limits: Limits) -> Result<Prepared> {
    let source = String::from_utf8_lossy(&fs::read(file)?).into_owned();
    let package = source
        .lines()
        .find_map(|line| line.trim().strip_prefix("package ")?.split(';').next());
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let class = package
        .into_iter()
        .map(str::trim)
        .chain([&*stem])
        .collect::<Vec<_>>()
        .join(".");

    // The other classes are beside it, and for a package, that is below the source path.
    let folders = file.ancestors().skip(1).take(class.split('.').count());
    let source_path = env::join_paths(folders)?;
    let compile = tool(
        &["javac"],
        args![
            "-encoding",
            "UTF-8",
            "-sourcepath",
            source_path,
            "-d",
            build,
            file
        ],
    )?;
    // Left alone, Java sizes its heap and its collector by the machine, not by the limit.
    let heap = format!("-Xmx{}k", limits.memory_mib * 1024 * 3 / 4);
    let flags = args![
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        heap,
        "-Dfile.encoding=UTF-8",
        "-cp",
        build,
        class
    ];
    compiled(compile, tool(&["java"], flags)?)
}

fn compiled(compiler: Solution, solution: Solution) -> Result<Prepared> {
    let run = process::run(compiler.command()?, tempfile::tempfile()?, COMPILER_LIMITS)?;
    Ok(match run.ending {
        Ending::Exited(status) if status.success() => Prepared::Ready(solution),
        Ending::Exited(_) => Prepared::CompileError([run.stderr()?, run.stdout()?].concat()),
        Ending::Over(_) => Prepared::CompileError(b"The compiler was stopped at a limit.".to_vec()),
    })
}

fn executable_in(build: &Path) -> PathBuf {
    build
        .join("solution")
        .with_extension(env::consts::EXE_EXTENSION)
}

/// A compiler or an interpreter: the first of `names` that is installed.
fn tool(names: &[&str], args: Vec<OsString>) -> Result<Solution> {
    Ok(Solution {
        program: find(names, "install it, or put it on the PATH")?,
        args,
    })
}

fn find(names: &[impl AsRef<str>], way_out: &str) -> Result<PathBuf> {
    let found = names
        .iter()
        .find_map(|name| which::which(name.as_ref()).ok());
    Ok(path::absolute(found.with_context(|| {
        format!("cannot find the program {}; {way_out}", names[0].as_ref())
    })?)?)
}

/// Cases run in another folder, so an argument that names files here is made absolute: `my.py`,
/// `--config=my.toml`, `out:lib`.
fn anchored(arg: &str) -> OsString {
    let value_start = arg
        .find('=')
        .filter(|_| arg.starts_with('-'))
        .map_or(0, |at| at + 1);
    let (flag, value) = arg.split_at(value_start);
    let absolute = |path: PathBuf| path::absolute(path).ok().filter(|path| path.exists());
    let paths: Option<Vec<PathBuf>> = env::split_paths(value).map(absolute).collect();
    match paths.and_then(|paths| env::join_paths(paths).ok()) {
        Some(paths) => [flag.as_ref(), paths.as_os_str()].into_iter().collect(),
        None => arg.into(),
    }
}
