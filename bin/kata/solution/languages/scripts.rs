//! Checks and starts Python and JavaScript programs. For these languages, a "build" only checks the
//! syntax of the main file. The program runs from its original folder, so that it finds the
//! libraries and data files there.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::files::listing::{name, with_slashes};
use crate::process::{Launch, Limits};
use crate::solution::code;
use crate::solution::project::{BuildContext, BuildResult, Profile};
use crate::solution::signature::is_a_bundle;

/// Whether a script does something when it runs. That is so if a line that is not indented calls a
/// function, or starts a block such as `if`.
pub fn has_top_level_action(text: &str) -> bool {
    let starts_a_block = ["if", "for", "while", "try", "with"];
    let defines = [
        "def", "class", "from", "import", "export", "function", "const", "let", "var",
    ];
    text.lines().any(|line| {
        let line = line.strip_prefix("async ").unwrap_or(line);
        let first_word = line
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .next()
            .unwrap_or_default();
        let calls = line
            .split_once('(')
            .is_some_and(|(before, _)| !before.contains('='));
        let is_a_statement =
            line.starts_with('(') || !first_word.is_empty() && !defines.contains(&first_word);
        starts_a_block.contains(&first_word) || calls && is_a_statement
    })
}

pub fn check_python(context: &BuildContext<'_>, _: Profile) -> Result<BuildResult> {
    let check = Launch::new(context.tool).args(["-I", "-X", "utf8", "-m", "py_compile"]);
    context.compile(
        &check.arg(Path::new(".").join(&context.project.main)),
        &name(context.tool),
    )
}

pub fn check_node(context: &BuildContext<'_>, _: Profile) -> Result<BuildResult> {
    // We check the main file in the folder that it runs from. A `package.json` in any parent folder
    // can change how Node reads the file. So the result also depends on files outside the project.
    let main = program_folder(context).join(&context.project.main);
    let check = Launch::new(context.tool).arg("--check").arg(&main);
    let settings = main.ancestors().skip(1).map(|it| it.join("package.json"));
    Ok(BuildResult {
        outside_inputs: settings.filter(|path| path.is_file()).collect(),
        has_unknown_inputs: true,
        ..context.compile(&check, "node")?
    })
}

pub fn launch_python(context: &BuildContext<'_>, _: Limits) -> Result<Launch> {
    let (project, run_folder) = (context.project, program_folder(context));
    let main = run_folder.join(&project.main);
    // Without `-B`, Python would leave a `__pycache__` in the user's folder.
    let launch = Launch::new(context.tool).args(["-B", "-X", "utf8"]);

    // Let the program import from the project's folders above the main file. Editors allow that too
    // when they run a program.
    let above = || main.ancestors().skip(2);
    let mut roots: Vec<PathBuf> = above()
        .take_while(|folder| folder.starts_with(&run_folder))
        .map(PathBuf::from)
        .collect();
    // For `from src.game import ...`, Python must search in the folder that contains `src`.
    let imported = code::imported_words(project.text(&project.main));
    let packages = main
        .ancestors()
        .skip(1)
        .filter(|folder| imported.contains(name(folder).as_str()));
    roots.extend(packages.filter_map(Path::parent).map(PathBuf::from));
    let outside_packages = above().find(|folder| !folder.join("__init__.py").exists());
    // `from . import party` works only if the main file is started as a module, with `-m`. A file
    // from `kata bundle` does not need that, because it sets `__package__` itself.
    let text = project.text(&project.main);
    let is_a_relative_import = |line: &str| line.trim_start().starts_with("from .");
    let is_a_module = text.lines().any(is_a_relative_import) && !is_a_bundle(text);
    let launch = match outside_packages.filter(|_| is_a_module) {
        Some(root) => {
            roots.push(root.into());
            let module = with_slashes(&main.strip_prefix(root)?.with_extension(""));
            launch.arg("-m").arg(module.replace('/', "."))
        }
        None => launch.arg(&main),
    };
    roots.extend(env::var_os("PYTHONPATH").iter().flat_map(env::split_paths));
    Ok(if roots.is_empty() {
        launch
    } else {
        launch.env("PYTHONPATH", env::join_paths(roots)?)
    })
}

pub fn launch_node(context: &BuildContext<'_>, limits: Limits) -> Result<Launch> {
    // Node does not check that the stack really has the size that we give. The stack is so large
    // only on Linux, so we use this option only there.
    let stack = format!("--stack-size={}", limits.runtime_stack_kib());
    let launch = Launch::new(context.tool).args(cfg!(target_os = "linux").then_some(stack));
    Ok(launch.arg(program_folder(context).join(&context.project.main)))
}

/// The folder that the program runs from. It is the original folder, unless a file's encoding or
/// extension had to be changed. The changed files exist only in the copy.
fn program_folder(context: &BuildContext<'_>) -> PathBuf {
    if context.project.converted.is_empty() {
        context.project.base.clone()
    } else {
        context.copy_folder()
    }
}
