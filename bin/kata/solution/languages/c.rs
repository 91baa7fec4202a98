//! Builds C and C++. We do not know which source files belong to the program, because a folder may
//! also contain old attempts. So we try the most likely lists of files, one after another.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, mem};

use anyhow::Result;

use crate::files::listing::{distance, name, stem};
use crate::process::{Ending, Launch, Limit};
use crate::solution::code;
use crate::solution::project::{
    compile_first_working_list, BuildContext, BuildResult, Profile, Project,
};

const HEADER_EXTENSIONS: [&str; 4] = ["h", "hpp", "hh", "hxx"];
const SOURCE_EXTENSIONS: [&str; 5] = ["c", "cpp", "cc", "cxx", "c++"];
/// Environment variables that list more folders with headers or libraries.
const SEARCH_PATH_VARIABLES: [&str; 4] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
];
/// The errors that linkers print when a source file is missing from the build.
const MISSING_SOURCE_ERRORS: [&str; 3] = [
    "undefined reference",
    "undefined symbol",
    "Undefined symbol",
];

pub fn has_main(text: &str) -> bool {
    code::has_top_level_tokens(text, &["main", "("])
}

/// Builds a C program. We always tell the compiler which version of C to use, as online judges do,
/// because each version of gcc has a different default.
pub fn build_c(context: &BuildContext<'_>, profile: Profile) -> Result<BuildResult> {
    // A very old compiler does not know C17, so we then use C11. The two versions have the same
    // features.
    let (built, _) = build(context, profile, &["-std=gnu17", "-std=gnu11"])?;
    Ok(built)
}

pub fn build_cpp(context: &BuildContext<'_>, profile: Profile) -> Result<BuildResult> {
    let standards = ["-std=gnu++23", "-std=gnu++20", "-std=gnu++17"];
    let (mut built, standard) = build(context, profile, &standards)?;
    built.how += &format!(" {standard}");
    Ok(built)
}

/// Builds with the first language version in `standards` that the compiler knows. Returns the
/// result and that version.
fn build<'a>(
    context: &BuildContext<'_>,
    profile: Profile,
    standards: &[&'a str],
) -> Result<(BuildResult, &'a str)> {
    let optimisation = match profile {
        Profile::Release => "-O2",
        Profile::Debug => "-O0",
    };
    let how = format!("{} {optimisation}", name(context.tool));
    let lists = lists_of_sources(context.project);
    let mut last = Default::default();
    for standard in standards {
        let compiler = compiler_command(context).args([optimisation, standard]);
        let built = compile_first_working_list(&lists, &MISSING_SOURCE_ERRORS, |sources| {
            compile(context, compiler.clone().args(sources), &how)
        })?;
        let first_line = built.messages.lines().next().unwrap_or_default();
        let is_unknown = !built.succeeded && first_line.contains(standard);
        last = (built, *standard);
        if !is_unknown {
            break;
        }
    }
    Ok(last)
}

fn compile(context: &BuildContext<'_>, compiler: Launch, how: &str) -> Result<BuildResult> {
    let mut run = context.run(&compiler)?;
    if run.ending == Ending::Over(Limit::Output) {
        // Megabytes of warnings would hide the result, so `-w` turns them off.
        run = context.run(&compiler.arg("-w"))?;
    }
    // Normally stdout has the list of headers, and stderr has the errors. But if the build failed
    // and stderr is empty, we keep stdout as the error message. A script that starts the compiler
    // may have printed its error there.
    let headers_read = if run.succeeded() || !run.stderr.is_empty() {
        mem::take(&mut run.stdout)
    } else {
        Vec::new()
    };
    let mut built = BuildResult::from_run(&run, how);
    context.add_inputs(&mut built, &String::from_utf8_lossy(&headers_read));
    // A new file in one of these search paths could replace a header or a library that this build
    // used.
    built.has_unknown_inputs |= SEARCH_PATH_VARIABLES
        .iter()
        .any(|name| env::var_os(name).is_some());
    Ok(built)
}

fn compiler_command(context: &BuildContext<'_>) -> Launch {
    let project = context.project;
    // With `-MD -MF -`, the compiler lists on stdout every header that it reads.
    let mut launch =
        Launch::new(context.tool).args(["-g", "-Wall", "-DONLINE_JUDGE", "-MD", "-MF", "-"]);
    let headers = project.with_extension(&HEADER_EXTENSIONS);
    let folders: BTreeSet<&Path> = headers
        .flat_map(|header| header.ancestors().skip(1))
        .collect();
    for folder in folders {
        // We do not use the usual option `-I`, because a student's `time.h` would then hide the
        // system's `<time.h>`.
        let folder = Path::new(".").join(folder);
        launch = launch
            .arg("-iquote")
            .arg(&folder)
            .arg("-idirafter")
            .arg(&folder);
    }
    launch = launch.arg("-o").arg(context.executable());
    if cfg!(target_os = "linux") {
        // `-lm` adds the maths library, and it comes before the source files in the command.
        // Without `--no-as-needed`, the linker would drop the library before it sees that the
        // program needs it.
        launch = launch.args(["-Wl,--no-as-needed", "-lm"]);
    }
    launch
}

/// Returns three guesses at the list of source files to compile. Every list has the main file and
/// the source files that we find through its `#include` lines. The first list adds the source files
/// that the user gave. The second list adds nothing. The third list adds all the source files in
/// the project.
pub fn lists_of_sources(project: &Project) -> [Vec<&PathBuf>; 3] {
    let (reached, included) = follow_includes(project);
    let list = |is_wanted: &dyn Fn(&PathBuf) -> bool| {
        let others = project.with_extension(&SOURCE_EXTENSIONS).filter(|path| {
            let fits = reached.contains(path) || is_wanted(path) && !has_main(project.text(path));
            fits && **path != project.main && !included.contains(&name(path))
        });
        [&project.main].into_iter().chain(others).collect()
    };
    [
        list(&|path| project.named.contains(path)),
        list(&|_| false),
        list(&|_| true),
    ]
}

/// Follows the `#include` lines, starting from the main file. Returns the files that it finds, and
/// the file names in those lines. For `#include "add.h"`, it finds both `add.h` and `add.c`.
fn follow_includes(project: &Project) -> (Vec<&PathBuf>, BTreeSet<String>) {
    let (mut reached, mut included) = (vec![&project.main], BTreeSet::new());
    let mut next = 0;
    while let Some(&file) = reached.get(next) {
        next += 1;
        for wanted in included_paths(project.text(file)) {
            if !included.insert(name(wanted)) {
                continue;
            }
            let same_name = project.files.keys().filter(|it| name(it) == name(wanted));
            if let Some(header) = nearest_path(same_name, file) {
                reached.push(header);
                let sources = project.with_extension(&SOURCE_EXTENSIONS);
                let same_stem = sources.filter(|it| stem(it) == stem(wanted));
                reached.extend(nearest_path(same_stem, file));
            }
        }
    }
    (reached, included)
}

fn included_paths(text: &str) -> impl Iterator<Item = &Path> {
    let directives = text.lines().filter(|it| it.trim_start().starts_with('#'));
    directives.filter_map(|line| line.split(['"', '<', '>']).nth(1).map(Path::new))
}

/// Chooses the path that is the fewest folders away from `file`. For example, `add.c` is nearer to
/// `main.c` than `old/add.c` is.
pub fn nearest_path<'a>(
    paths: impl Iterator<Item = &'a PathBuf>,
    file: &Path,
) -> Option<&'a PathBuf> {
    paths.min_by_key(|path| distance(path, file))
}
