//! Joins a Python program into one file. We cannot simply paste the files together.
//! For example, `party.show()` needs a module called `party`, and two modules may use the same name
//! for different things.
//!
//! So we keep the modules separate. The bundle stores the code of each module as a string. The
//! bundle also has the code of `loader.py`, which makes `import` load modules from those strings.
//! So no import statement has to change.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::python_text::{imported_names, split_into_statements, to_python_string};
use super::request::{JoinRequest, JoinedFile};
use super::rewrite::range_of_tokens;
use crate::files::listing::{self, with_slashes};
use crate::solution::project::Project;

const LOADER_CODE: &str = include_str!("loader.py");
const PACKAGE_INIT_FILE: &str = "__init__.py";

pub fn join(request: &JoinRequest<'_>) -> Result<JoinedFile> {
    let project = request.project;
    let mut text = request.source_text(&project.main);
    let package = package_of_main(project);
    let modules = ModuleFinder::new(project).modules_needed_by_main(&package);
    if !modules.is_empty() {
        let mut added = format!("\n{LOADER_CODE}");
        for (name, file) in modules {
            let code = to_python_string(&request.source_text(&file));
            added += &format!("\n_MODULES[{name:?}] = {:?}, {code}\n", with_slashes(&file));
        }
        if !package.is_empty() {
            added += &format!("\n__package__ = {package:?}\n");
        }
        added += &format!("\n# ---- {} ----\n", with_slashes(&project.main));
        text.insert_str(end_of_lines_that_must_be_first(&text), &added);
    }
    let mut joined = JoinedFile::default();
    joined.code.push_own(text.trim_start_matches('\n'));
    Ok(joined)
}

/// Returns the position after a file's `#!` line, its docstring and its `from __future__` imports.
/// These lines work only at the top of a file, so we must insert our own code after them.
fn end_of_lines_that_must_be_first(code: &str) -> usize {
    let belongs_at_the_top = |statement: &&Vec<&str>| match statement[..] {
        ["from", "__future__", ..] => true,
        [string] | ["r", string] => string.starts_with(['"', '\'']),
        _ => false,
    };
    let statements = split_into_statements(code);
    let end = match statements.iter().take_while(belongs_at_the_top).last() {
        Some(last) => range_of_tokens(code, last).end,
        None if code.starts_with("#!") => 0,
        None => return 0,
    };
    code[end..].find('\n').map_or(code.len(), |at| end + at + 1)
}

/// If the main file has a relative import, such as `from . import party`, returns the name of the
/// package that contains the main file. Otherwise returns an empty string.
fn package_of_main(project: &Project) -> String {
    let statements = split_into_statements(project.text(&project.main));
    let mut imports = statements.iter().flat_map(|it| imported_names(it));
    if !imports.any(|name| name.starts_with('.')) {
        return String::new();
    }
    let main = project.base.join(&project.main);
    let folders = main.ancestors().skip(1).enumerate();
    let packages = folders.take_while(|(up, it)| *up == 0 || it.join(PACKAGE_INIT_FILE).exists());
    let mut names = Vec::from_iter(packages.map(|(_, it)| listing::name(it).replace('.', "_")));
    names.reverse();
    names.join(".")
}

/// Follows the imports, starting from the main file, to find the program's own modules.
struct ModuleFinder<'a> {
    project: &'a Project,
    /// Maps each module name that the program could import to its file. For example, `game.rules`
    /// maps to `game/rules.py`.
    importable_modules: BTreeMap<String, &'a Path>,
    /// Maps the name of each module that the joined file needs to the module's file. If a package
    /// has no `__init__.py`, we give the package an empty `__init__.py`.
    needed_modules: BTreeMap<String, PathBuf>,
}

impl<'a> ModuleFinder<'a> {
    fn new(project: &'a Project) -> Self {
        let sources = Vec::from_iter(project.files_with_extension(&["py"]));
        // Python may look for an imported module in the main file's folder, or in any folder that
        // contains that folder. `roots` lists these folders.
        let main = project.base.join(&project.main);
        let mut roots = Vec::from_iter(main.ancestors().skip(1).map(PathBuf::from));
        // `sys.path` is the list of folders where Python looks for modules. If the program changes
        // that list, an imported module may be in any of the program's folders.
        if sources
            .iter()
            .any(|it| project.text(it).contains("sys.path"))
        {
            for source in &sources {
                roots.extend(source.ancestors().skip(1).map(|it| project.base.join(it)));
            }
        }

        let mut importable_modules = BTreeMap::new();
        for root in roots {
            for source in &sources {
                if let Ok(path) = project.base.join(source).strip_prefix(&root) {
                    importable_modules
                        .entry(module_name(path))
                        .or_insert(source.as_path());
                }
            }
        }
        ModuleFinder {
            project,
            importable_modules,
            needed_modules: BTreeMap::new(),
        }
    }

    fn modules_needed_by_main(mut self, package: &str) -> BTreeMap<String, PathBuf> {
        self.add_imported_modules(&self.project.main, package);
        self.needed_modules
    }

    /// Adds the modules that `file` imports to `needed_modules`. `package` is the package that
    /// contains `file`. We need the package to understand imports such as `from . import party`.
    fn add_imported_modules(&mut self, file: &Path, package: &str) {
        let statements = split_into_statements(self.project.text(file));
        for name in statements.iter().flat_map(|it| imported_names(it)) {
            let name = absolute_module_name(&name, package);
            self.add_module_and_its_imports(&name);
            // `from game import *` may import any module in the package `game`, so we add them all.
            if let Some(start) = name.strip_suffix('*') {
                self.add_matching_modules(|name, _| name.starts_with(start));
            }
        }
        // With `import_module` or `__import__`, the program chooses a module while it runs. We
        // cannot know which module it will choose, so we add every module under the main file's
        // folder.
        let mut tokens = statements.iter().flatten();
        if tokens.any(|it| ["import_module", "__import__"].contains(it)) {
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
        for (name, file) in self.importable_modules.clone() {
            if is_wanted(&name, file) {
                self.add_module_and_its_imports(&name);
            }
        }
    }

    /// Adds the module `name` to `needed_modules`. Also adds the packages that contain the module,
    /// and the modules that it imports. Does nothing if the module is not one of the program's own
    /// files.
    fn add_module_and_its_imports(&mut self, name: &str) {
        let Some(&file) = self.importable_modules.get(name) else {
            return;
        };
        if self
            .needed_modules
            .insert(name.into(), file.into())
            .is_some()
        {
            return;
        }
        for (end, _) in name.match_indices('.') {
            let package = &name[..end];
            self.add_module_and_its_imports(package);
            let empty_file = Path::new(&package.replace('.', "/")).join(PACKAGE_INIT_FILE);
            self.needed_modules
                .entry(package.into())
                .or_insert(empty_file);
        }
        match file.ends_with(PACKAGE_INIT_FILE) {
            true => self.add_imported_modules(file, name),
            false => self.add_imported_modules(file, name.rsplit_once('.').unwrap_or_default().0),
        }
    }
}

/// Returns the name that Python uses to import a file. For example, `game/rules.py` is the module
/// `game.rules`, and `game/__init__.py` is the module `game`.
fn module_name(path: &Path) -> String {
    let dotted = with_slashes(&path.with_extension(""));
    let dotted = dotted.replace('.', "_").replace('/', ".");
    dotted.trim_end_matches(".__init__").to_string()
}

/// Converts a relative module name to a full name. In the package `game.ui`, the name `.menu` means
/// `game.ui.menu`, and `..rules` means `game.rules`.
fn absolute_module_name(name: &str, package: &str) -> String {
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
