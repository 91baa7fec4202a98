//! `kata judge --keep DIR`: writes one failed case into a folder, with everything that the user
//! needs to find the bug. `docs/running.md` lists the files.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use super::kata_and_solution::SolutionSource;
use super::output;
use super::workbench::Workbench;
use crate::files::{self, listing};
use crate::katas::{self, Case};
use crate::process::{Launch, Runner};
use crate::solution::languages::Debugger;
use crate::solution::{Builder, Solution};

/// The solution is built in this folder, so the folder contains a copy of the source files. The
/// name starts with a dot, so `kata` ignores the folder when it looks for a solution. Otherwise
/// `kata` would find the same program twice.
const BUILD_FOLDER: &str = ".build";
/// This folder keeps an unchanged copy of the files that must exist before the program starts, such
/// as a saved game. The scripts restore the files from this copy before each run.
const GIVEN_FILES_FOLDER: &str = "given-files";

pub struct FailedCase<'a> {
    pub bench: &'a Workbench,
    pub case: &'a Case,
    /// The command that starts the judged program.
    pub launch: &'a Launch,
}

/// Builds the solution for debugging, inside a folder that `kata judge --keep` made. Each build
/// puts the program at the same path, so the scripts `run.sh` and `debug.sh` can find the program.
pub fn build_in_failure_folder(folder: &Path, bench: &Workbench) -> Result<Solution> {
    let workspace = listing::normalize(folder)?.join(BUILD_FOLDER);
    if workspace.exists() {
        fs::remove_dir_all(&workspace)?;
    }
    fs::create_dir_all(&workspace)?;
    let builder = Builder {
        runner: &Runner::new(&workspace),
        cache: None,
        limits: bench.limits,
    };
    bench.build_for_debugging(&builder)
}

impl FailedCase<'_> {
    /// Writes the failed case, the solution's output and the scripts `run.sh` and `debug.sh` into
    /// `folder`. `folder` is an absolute path. `folder_as_typed` is the same path as the user typed
    /// it, and is used in messages.
    pub fn write_to_folder(
        &self,
        folder: &Path,
        folder_as_typed: &Path,
    ) -> Result<()> {
        self.write_case_files(folder)?;
        self.rerun_and_write_output(folder)?;
        let command_for = |script: &str| {
            format!(
                "sh {}",
                output::shell_command_line([listing::with_slashes(&folder_as_typed.join(script))])
            )
        };
        output::print_note(&format!(
            "{} is in {}; compare output.txt there with expected.txt",
            self.case.name,
            folder_as_typed.display()
        ));

        let solution = build_in_failure_folder(folder, self.bench)?;
        let launch = solution.launch.as_ref();
        let launch =
            launch.context("the solution does not compile as a debug build; try kata run")?;
        let start = self.script_header()?;
        let run = format!(
            "{} {}",
            to_shell_command(launch),
            self.arguments_and_input_redirect()
        );
        write_script(&folder.join("run.sh"), &format!("{start}{run}\n"))?;
        output::print_note(&format!(
            "`{}` runs your current code with {}",
            command_for("run.sh"),
            self.arguments_and_input_redirect()
        ));

        if let Some(debugger) = solution.language.and_then(|language| language.debugger) {
            let debug = self.debug_command(debugger, launch);
            write_script(&folder.join("debug.sh"), &format!("{start}{debug}\n"))?;
            output::print_note(&format!(
                "`{}` opens it in a debugger",
                command_for("debug.sh")
            ));
        }
        Ok(())
    }

    fn write_case_files(&self, folder: &Path) -> Result<()> {
        let case = self.case;
        files::write_all(folder, &case.files_before)?;
        files::write_all(&folder.join(GIVEN_FILES_FOLDER), &case.files_before)?;
        files::write_all(&folder.join("expected-files"), &case.files_after)?;
        files::write(&folder.join("input.txt"), case.input.read()?)?;
        files::write(&folder.join("expected.txt"), case.answer.read()?)
    }

    /// Runs the program on the case again, and writes its output and the files that it saved into
    /// `folder`. The second run is needed because the judge does not store the whole output.
    fn rerun_and_write_output(&self, folder: &Path) -> Result<()> {
        let (case, bench) = (self.case, self.bench);
        let finished = case.run(self.launch, &bench.runner, bench.limits)?;
        let (run, scratch) = (finished.run, finished.folder);
        files::write(&folder.join("output.txt"), run.stdout)?;
        if !run.stderr.is_empty() {
            files::write(&folder.join("stderr.txt"), run.stderr)?;
        }
        let written = (case.files_after.keys()).map(|path| (path, scratch.path().join(path)));
        for (path, file) in written.filter(|(_, file)| file.is_file()) {
            files::write(&folder.join("output-files").join(path), files::read(&file)?)?;
        }
        Ok(())
    }

    /// Returns the first lines of the scripts `run.sh` and `debug.sh`.
    fn script_header(&self) -> Result<String> {
        let mut lines = vec![
            "#!/bin/sh".to_string(),
            "cd \"$(dirname \"$0\")\" || exit".to_string(),
        ];
        if let SolutionSource::Paths(paths) = &self.bench.source {
            lines.push("# Build the code as it is now, with debug information.".to_string());
            lines.push(format!("{} || exit", self.rebuild_command(paths)?));
        }

        let case_files = self
            .case
            .files_before
            .keys()
            .chain(self.case.files_after.keys());
        let top_level = case_files.filter_map(|path| path.iter().next());
        let top_level = BTreeSet::from_iter(top_level.map(|name| Path::new(".").join(name)));
        if !top_level.is_empty() {
            lines.push("# Undo what the last run did to the case's files.".to_string());
            lines.push(format!("rm -rf {}", script_command_line(top_level)));
        }
        if !self.case.files_before.is_empty() {
            lines.push(format!("cp -R {GIVEN_FILES_FOLDER}/. ."));
        }

        lines.push("# Give the program as much stack as the judge does.".to_string());
        let stack_kib = self.bench.limits.stack_bytes() / 1024;
        lines.push(format!("ulimit -s {stack_kib} 2>/dev/null\n"));
        Ok(lines.join("\n"))
    }

    /// Returns the command that builds the solution again. Every path in the command is absolute,
    /// because the script runs in another folder.
    fn rebuild_command(&self, paths: &[PathBuf]) -> Result<String> {
        let typed = &self.bench.kata.name_as_typed;
        let kata = if katas::is_built_in(typed) {
            PathBuf::from(typed)
        } else {
            listing::normalize(typed.as_ref())?
        };
        let mut words = vec![
            env::current_exe()?,
            "run".into(),
            "--rebuild".into(),
            ".".into(),
            kata,
        ];
        for path in paths {
            words.push(listing::normalize(path)?);
        }
        Ok(script_command_line(words))
    }

    /// Returns the end of the shell command, such as `--seed 42 < input.txt`.
    fn arguments_and_input_redirect(&self) -> String {
        let line = format!("{} < input.txt", script_command_line(&self.case.args));
        line.trim_start().to_string()
    }

    /// Returns the command that starts the program in a debugger. The debugger reads the user's
    /// commands from the terminal, so the program gets its input from `input.txt`.
    fn debug_command(&self, debugger: Debugger, launch: &Launch) -> String {
        let mut launch = launch.clone();
        match debugger {
            Debugger::Gdb | Debugger::RustGdb => {
                let name = match debugger {
                    Debugger::RustGdb if which::which("rust-gdb").is_ok() => "rust-gdb",
                    _ => "gdb",
                };
                let set_args = format!("set args {}", self.arguments_and_input_redirect());
                let gdb = Launch::new(name).args(["--quiet", "-ex", &set_args]);
                let gdb = gdb.arg(&launch.program);
                to_shell_command(&Launch {
                    env: launch.env,
                    ..gdb
                })
            }
            Debugger::Jdb => {
                let agent = "-agentlib:jdwp=transport=dt_socket,server=y,address=localhost:0";
                launch.args.insert(0, OsString::from(agent));
                let java = format!(
                    "{} {}",
                    to_shell_command(&launch),
                    self.arguments_and_input_redirect()
                );
                let jdb = script_command_line([
                    which::which(launch.program.with_file_name("jdb")).unwrap_or("jdb".into())
                ]);
                format!(
                    r#"# Java prints a port number, and waits until jdb connects to that port.
exec 3<&0
{java} | {{
    read -r first_line
    exec 4<&0
    cat <&4 &
    {jdb} -sourcepath {BUILD_FOLDER}/program/copy -attach "localhost:${{first_line##* }}" <&3
}}"#
                )
            }
        }
    }
}

fn write_script(path: &Path, text: &str) -> Result<()> {
    files::write(path, text)?;
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    Ok(())
}

fn to_shell_command(launch: &Launch) -> String {
    let variables = (launch.env.iter())
        .map(|(name, value)| format!("{name}={} ", script_command_line([value])));
    let words = [launch.program.as_os_str()]
        .into_iter()
        .chain(launch.args.iter().map(OsString::as_os_str));
    String::from_iter(variables) + &script_command_line(words)
}

/// Joins words into a command line for a script. Unlike [`output::shell_command_line`], this does
/// not replace invisible characters with escape codes.
fn script_command_line(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> String {
    let quote = |word: &str| shlex::try_quote(word).map_or(String::new(), String::from);
    let words = words
        .into_iter()
        .map(|word| quote(&word.as_ref().to_string_lossy()));
    Vec::from_iter(words).join(" ")
}
