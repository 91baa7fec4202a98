//! C and C++. Nothing says which sources make up a program, and a folder may hold old attempts
//! too, so the likeliest lists of them are tried in turn.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::files::listing::{name, stem};
use crate::process::Launch;
use crate::solution::code;
use crate::solution::project::{BuildContext, Built, Project};

const HEADERS: [&str; 4] = ["h", "hpp", "hh", "hxx"];
const SOURCES: [&str; 5] = ["c", "cpp", "cc", "cxx", "c++"];
/// How linkers say that a source is missing.
const LACKS_A_SOURCE: [&str; 3] = [
    "undefined reference",
    "undefined symbol",
    "Undefined symbol",
];

pub fn has_main(text: &str) -> bool {
    code::has_at_top(text, &["main", "("])
}

pub fn build_c(context: &BuildContext<'_>) -> Result<Built> {
    build(context, &["-O2"])
}

pub fn build_cpp(context: &BuildContext<'_>) -> Result<Built> {
    for standard in ["-std=gnu++23", "-std=gnu++20"] {
        let trial = Launch::new(context.tool).args([standard, "-E", "-xc++", "-"]);
        if context.compile(&trial, "")?.succeeded {
            return build(context, &["-O2", standard]);
        }
    }
    build(context, &["-O2", "-std=gnu++17"])
}

fn build(context: &BuildContext<'_>, flags: &[&str]) -> Result<Built> {
    let project = context.project;
    let mut launch = Launch::new(context.tool)
        .args(flags)
        .args(["-g", "-Wall", "-DONLINE_JUDGE"]);
    let headers = project.with_extension(&HEADERS);
    let folders: BTreeSet<&Path> = headers
        .flat_map(|header| header.ancestors().skip(1))
        .collect();
    for folder in folders {
        // With `-I`, a student's `time.h` would hide the system's `<time.h>`.
        let folder = Path::new(".").join(folder);
        launch = launch
            .arg("-iquote")
            .arg(&folder)
            .arg("-idirafter")
            .arg(&folder);
    }
    launch = launch.arg("-o").arg(context.executable());
    if cfg!(target_os = "linux") {
        // The sources come later, so the linker does not know yet that it needs this library.
        launch = launch.args(["-Wl,--no-as-needed", "-lm"]);
    }
    let how = format!("{} {}", name(context.tool), flags.join(" "));
    context.compile_any(&launch, &how, &lists_of_sources(project), &LACKS_A_SOURCE)
}

/// With those that the user named; only those that the main leads to; all that lie nearby.
fn lists_of_sources(project: &Project) -> [Vec<&PathBuf>; 3] {
    let (reached, included) = follow_includes(project);
    let list = |is_wanted: &dyn Fn(&PathBuf) -> bool| {
        let others = project.with_extension(&SOURCES).filter(|path| {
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

/// The files that the main leads to, where `add.h` leads to `add.c` too, and the names included.
fn follow_includes(project: &Project) -> (Vec<&PathBuf>, BTreeSet<String>) {
    let (mut reached, mut included) = (vec![&project.main], BTreeSet::new());
    let mut next = 0;
    while let Some(&file) = reached.get(next) {
        next += 1;
        for wanted in includes(project.text(file)) {
            if !included.insert(name(wanted)) {
                continue;
            }
            let same_name = project.files.keys().filter(|it| name(it) == name(wanted));
            if let Some(header) = nearest(same_name, file) {
                reached.push(header);
                let sources = project.with_extension(&SOURCES);
                let same_stem = sources.filter(|it| stem(it) == stem(wanted));
                reached.extend(nearest(same_stem, file));
            }
        }
    }
    (reached, included)
}

fn includes(text: &str) -> impl Iterator<Item = &Path> {
    let directives = text.lines().filter(|it| it.trim_start().starts_with('#'));
    directives.filter_map(|line| line.split(['"', '<', '>']).nth(1).map(Path::new))
}

/// Of `add.c` and `old/add.c`, the one that is fewer folders away from `file`.
fn nearest<'a>(paths: impl Iterator<Item = &'a PathBuf>, file: &Path) -> Option<&'a PathBuf> {
    paths.min_by_key(|path| {
        let shared = path.iter().zip(file).take_while(|(a, b)| a == b).count();
        path.iter().count() + file.iter().count() - 2 * shared
    })
}
