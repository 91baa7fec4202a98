//! Joins a Python program into one file, the *bundle*. We cannot simply paste the files together.
//! For example, `party.show()` needs a module called `party`, and two modules may use the same name
//! for different things.
//!
//! So each module stays a module. The bundle stores the code of each module as a string, and the
//! code in `loader.py` lets `import` find those strings. No import statement has to change.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::python_text::{imported_names, statements, to_python_string};
use super::request::{source_text, JoinRequest, JoinedFile};
use super::rewrite::{range_in, range_of_tokens, rewrite};
use super::seed::SEED_CONSTANT;
use crate::files::listing::{self, with_slashes};
use crate::solution::project::Project;

const LOADER_CODE: &str = include_str!("loader.py");
const PACKAGE_FILE: &str = "__init__.py";

pub fn join(request: &JoinRequest<'_>) -> Result<JoinedFile> {
    let project = request.project;
    let mut has_new_seed = false;
    let mut code_of = |path: &Path| {
        let text = source_text(project, path);
        let seeded = request.seed.and_then(|seed| set_seed(&text, seed));
        has_new_seed |= seeded.is_some();
        seeded.unwrap_or(text)
    };

    let mut text = code_of(&project.main);
    let package = package_of_main(project);
    let modules = ModuleSearch::new(project).modules_for_main(&package);
    if !modules.is_empty() {
        let mut added = format!("\n{LOADER_CODE}");
        for (name, file) in modules {
            let code = to_python_string(&code_of(&file));
            added += &format!("\n_MODULES[{name:?}] = {:?}, {code}\n", with_slashes(&file));
        }
        if !package.is_empty() {
            added += &format!("\n__package__ = {package:?}\n");
        }
        added += &format!("\n# ---- {} ----\n", with_slashes(&project.main));
        text.insert_str(end_of_header(&text), &added);
    }
    Ok(JoinedFile {
        text: text.trim_start_matches('\n').to_string(),
        has_new_seed,
        notes: Vec::new(),
    })
}

/// The position after a file's `#!` line, its docstring and its `from __future__` imports. These
/// must stay at the top of the file.
fn end_of_header(code: &str) -> usize {
    let belongs_at_the_top = |statement: &&Vec<&str>| match statement[..] {
        ["from", "__future__", ..] => true,
        [string] | ["r", string] => string.starts_with(['"', '\'']),
        _ => false,
    };
    let statements = statements(code);
    let end = match statements.iter().take_while(belongs_at_the_top).last() {
        Some(last) => range_of_tokens(code, last).end,
        None if code.starts_with("#!") => 0,
        None => return 0,
    };
    code[end..].find('\n').map_or(code.len(), |at| end + at + 1)
}

/// Returns the code with `seed` as the value of `DEFAULT_SEED`. Returns `None` if the code does not
/// set that constant.
fn set_seed(code: &str, seed: i64) -> Option<String> {
    let value = statements(code).into_iter().find_map(|statement| {
        let [SEED_CONSTANT, "=" | ":", ..] = statement[..] else {
            return None;
        };
        let equals = statement.iter().position(|token| *token == "=")?;
        let start = range_in(code, statement.get(equals + 1)?).start;
        Some(start..range_of_tokens(code, &statement).end)
    })?;
    let literal = match code[value.clone()].starts_with(['"', '\'']) {
        true => format!("\"{seed}\""),
        false => seed.to_string(),
    };
    Some(rewrite(code, vec![(value, literal)]))
}

/// If the main file has a relative import, such as `from . import party`, returns the name of the
/// package that contains the main file. Otherwise returns an empty string.
fn package_of_main(project: &Project) -> String {
    let statements = statements(project.text(&project.main));
    let mut imports = statements.iter().flat_map(|it| imported_names(it));
    if !imports.any(|name| name.starts_with('.')) {
        return String::new();
    }
    let main = project.base.join(&project.main);
    let folders = main.ancestors().skip(1).enumerate();
    let packages = folders.take_while(|(up, it)| *up == 0 || it.join(PACKAGE_FILE).exists());
    let mut names = Vec::from_iter(packages.map(|(_, it)| listing::name(it).replace('.', "_")));
    names.reverse();
    names.join(".")
}

/// Follows the imports, starting from the main file, to find the program's own modules.
struct ModuleSearch<'a> {
    project: &'a Project,
    /// Maps each module name that the program could import to its file. For example, `game.rules`
    /// maps to `game/rules.py`.
    importable: BTreeMap<String, &'a Path>,
    /// The modules that the joined file needs. If a package has no `__init__.py`, we add an empty
    /// `__init__.py`.
    needed: BTreeMap<String, PathBuf>,
}

impl<'a> ModuleSearch<'a> {
    fn new(project: &'a Project) -> Self {
        let sources = Vec::from_iter(project.files_with_extension(&["py"]));
        // An imported module may be in the main file's folder, or in any folder above that.
        let main = project.base.join(&project.main);
        let mut roots = Vec::from_iter(main.ancestors().skip(1).map(PathBuf::from));
        // If the program changes `sys.path`, an imported module may be in any of the program's
        // folders.
        if sources
            .iter()
            .any(|it| project.text(it).contains("sys.path"))
        {
            for source in &sources {
                roots.extend(source.ancestors().skip(1).map(|it| project.base.join(it)));
            }
        }

        let mut importable = BTreeMap::new();
        for root in roots {
            for source in &sources {
                if let Ok(path) = project.base.join(source).strip_prefix(&root) {
                    importable
                        .entry(module_name(path))
                        .or_insert(source.as_path());
                }
            }
        }
        ModuleSearch {
            project,
            importable,
            needed: BTreeMap::new(),
        }
    }

    fn modules_for_main(mut self, package: &str) -> BTreeMap<String, PathBuf> {
        self.follow_imports(&self.project.main, package);
        self.needed
    }

    /// Adds the modules that `file` imports. `package` is the package that contains `file`, which
    /// we need for imports such as `from . import party`.
    fn follow_imports(&mut self, file: &Path, package: &str) {
        let statements = statements(self.project.text(file));
        for name in statements.iter().flat_map(|it| imported_names(it)) {
            let name = absolute_name(&name, package);
            self.add_module(&name);
            // `from game import *` may import any module in the package `game`, so we add them all.
            if let Some(start) = name.strip_suffix('*') {
                self.add_matching_modules(|name, _| name.starts_with(start));
            }
        }
        // With `import_module` or `__import__`, the program chooses a module while it runs. So it
        // may need any of its modules.
        let mut tokens = statements.iter().flatten();
        if tokens.any(|it| it.ends_with("import_module") || *it == "__import__") {
            let main = &self.project.main;
            let folder = main.parent().unwrap_or(main);
            let is_its_name = |name: &str, file: &Path| {
                let inside = file.strip_prefix(folder);
                file != main && inside.is_ok_and(|inside| module_name(inside) == name)
            };
            self.add_matching_modules(is_its_name);
        }
    }

    fn add_matching_modules(&mut self, is_wanted: impl Fn(&str, &Path) -> bool) {
        for (name, file) in self.importable.clone() {
            if is_wanted(&name, file) {
                self.add_module(&name);
            }
        }
    }

    /// Adds the module `name` and the packages that contain it. Does nothing if the module is not
    /// one of the program's own files.
    fn add_module(&mut self, name: &str) {
        let Some(&file) = self.importable.get(name) else {
            return;
        };
        if self.needed.insert(name.into(), file.into()).is_some() {
            return;
        }
        for (end, _) in name.match_indices('.') {
            let package = &name[..end];
            self.add_module(package);
            let empty_file = Path::new(&package.replace('.', "/")).join(PACKAGE_FILE);
            self.needed.entry(package.into()).or_insert(empty_file);
        }
        match file.ends_with(PACKAGE_FILE) {
            true => self.follow_imports(file, name),
            false => self.follow_imports(file, name.rsplit_once('.').unwrap_or_default().0),
        }
    }
}

/// `game/rules.py` is the module `game.rules`, and `game/__init__.py` is the module `game`.
fn module_name(path: &Path) -> String {
    let dotted = with_slashes(&path.with_extension(""));
    let dotted = dotted.replace('.', "_").replace('/', ".");
    dotted.trim_end_matches(".__init__").to_string()
}

/// Converts a relative module name to a full name. In the package `game.ui`, the name `.menu` means
/// `game.ui.menu`, and `..rules` means `game.rules`.
fn absolute_name(name: &str, package: &str) -> String {
    let rest = name.trim_start_matches('.');
    let dots = name.len() - rest.len();
    if dots == 0 {
        return name.to_string();
    }
    let mut parts = Vec::from_iter(package.split('.'));
    parts.truncate((parts.len() + 1).saturating_sub(dots));
    parts.extend(Some(rest).filter(|rest| !rest.is_empty()));
    parts.join(".")
}
