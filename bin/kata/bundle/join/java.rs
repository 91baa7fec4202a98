//! Joins a Java program into one file. That file has all of the imports, and then all of the
//! classes. We must change three things in the code:
//!
//! - The `package` lines are removed, because an online judge expects a main class with no package.
//! - No class stays `public`, because a public class must have a file of its own.
//! - Java cannot import from a class that is in no package. So after
//!   `import static game.Rules.GOAL`, each `GOAL` becomes `Rules.GOAL`.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;

use anyhow::{bail, Result};

use super::declarations::{self, Declaration, TypeEnding};
use super::request::{source_text, JoinRequest, JoinedFile};
use super::rewrite::{range_of_tokens, replace_ranges};
use super::seed::{self, SeedDeclaration};
use crate::files::listing::{self, with_slashes};
use crate::solution::code::{self, range_of_slice};
use crate::solution::languages::java::{file_rank, JavaOutline};

pub fn join(request: &JoinRequest<'_>) -> Result<JoinedFile> {
    let project = request.project;
    let paths = project.files_with_extension(&["java"]);
    let texts = Vec::from_iter(paths.map(|path| (path, source_text(project, path))));
    let files = Vec::from_iter(texts.iter().map(|(path, text)| JavaFile::parse(path, text)));
    let classes = FilesByClass::from_files(&files, &project.main);
    let needed =
        classes.files_needed_by_main(files.iter().filter(|file| file.path == project.main));
    ensure_unique_class_names(&needed)?;

    let (mut imports, mut body) = (BTreeSet::new(), String::new());
    for file in &needed {
        let code = file.code_for_joined_file(&classes, &mut imports);
        body += &format!(
            "\n// ---- {} ----\n{}\n",
            with_slashes(file.path),
            code.trim()
        );
    }
    let mut text = String::from_iter(imports) + &body;

    let mut notes = Vec::new();
    let main = needed[0].outline.main_class.clone().unwrap_or_default();
    let file_name = request.output_path.map(listing::stem);
    match file_name {
        _ if main.is_empty() || file_name.as_ref() == Some(&main) => {}
        Some(name) if can_add_launcher(&name, &needed) => {
            text += &launcher_class_code(&name, &main)
        }
        _ => notes.push(format!(
            "the main class is {main}, so some graders need the file to be named {main}.java"
        )),
    }
    let seeded = request
        .seed
        .and_then(|seed| seed::set_seed(&text, |declaration| seed_literal(seed, declaration)));
    Ok(JoinedFile {
        has_new_seed: seeded.is_some(),
        text: seeded.unwrap_or(text).trim_start().to_string(),
        notes,
    })
}

fn ensure_unique_class_names(files: &[&JavaFile<'_>]) -> Result<()> {
    let mut places = BTreeMap::new();
    for file in files {
        for class in &file.outline.classes {
            if let Some(other) = places.insert(class, file.path) {
                bail!(
                    "{} and {} both have a class {class}, and one file cannot have two classes of \
                    one name; rename one of them",
                    with_slashes(other),
                    with_slashes(file.path)
                );
            }
        }
    }
    Ok(())
}

/// Returns the code of a *launcher*: a class called `name` that only calls the program's real
/// `main` method. We add a launcher because many online judges run the class that has the same name
/// as the file.
fn launcher_class_code(name: &str, main_class: &str) -> String {
    let main_class = main_class.replace('$', ".");
    format!(
        "
// A grader may start the class that has the same name as the file.
public class {name} {{
    public static void main(String[] args) throws Throwable {{
        {main_class}.main(args);
    }}
}}
"
    )
}

/// Whether we can add a class called `name` that calls the program's `main` method. `files[0]` is
/// the main file.
fn can_add_launcher(name: &str, files: &[&JavaFile<'_>]) -> bool {
    let is_an_identifier = code::tokens(name) == [name] && name.starts_with(char::is_alphabetic);
    // We ignore letter case, because Java compiles each class to a file. On Windows and macOS,
    // `valley.class` and `Valley.class` are the same file.
    let mut classes = files.iter().flat_map(|file| &file.outline.classes);
    let is_taken = classes.any(|class| class.eq_ignore_ascii_case(name));
    let usual_main = ["static", "void", "main", "(", "String"];
    let has_usual_main = files[0].tokens.windows(5).any(|five| five == usual_main);
    is_an_identifier && !is_taken && has_usual_main
}

/// Writes the seed as Java code that has the type of the declared constant.
fn seed_literal(seed: i64, declaration: SeedDeclaration<'_>) -> String {
    match declaration.type_name {
        "String" => format!("\"{seed}\""),
        "int" | "Integer" => seed.to_string(),
        _ => format!("{seed}L"),
    }
}

/// Maps each class of the program to the file that declares the class. The key is the package and
/// the class name. Classes inside other classes are not in the map.
struct FilesByClass<'f, 'a>(BTreeMap<(&'f [&'a str], &'a str), &'f JavaFile<'a>>);

impl<'f, 'a> FilesByClass<'f, 'a> {
    /// Collects the classes of `files`. If two files declare the same class, one file may be an old
    /// version. We then prefer the main file, then a file in the main file's folder, and then a
    /// file that is named after the class.
    fn from_files(files: &'f [JavaFile<'a>], main: &Path) -> Self {
        let mut all = Vec::new();
        for file in files {
            all.extend(file.outline.classes.iter().map(|class| (*class, file)));
        }
        all.sort_by_cached_key(|(class, file)| {
            (
                file_rank(file.path, file.text, main),
                listing::stem(file.path) != *class,
                file.outline.main_class.is_some(),
            )
        });
        let mut classes = BTreeMap::new();
        for (class, file) in all {
            classes
                .entry((&file.outline.package[..], class))
                .or_insert(file);
        }
        FilesByClass(classes)
    }

    /// Returns the main file and every file that it needs. If `Main` uses the class `Party`, and
    /// `Party` uses the class `Player`, the result has the files of all three classes.
    fn files_needed_by_main(
        &self,
        main: impl Iterator<Item = &'f JavaFile<'a>>,
    ) -> Vec<&'f JavaFile<'a>> {
        let mut needed = Vec::from_iter(main);
        let mut next = 0;
        while let Some(&user) = needed.get(next) {
            next += 1;
            for (&(package, class), &file) in &self.0 {
                if user.uses_class(package, class) && !needed.iter().any(|it| it.path == file.path)
                {
                    needed.push(file);
                }
            }
        }
        needed
    }

    /// Checks whether a name starts with one of the program's own packages. For example,
    /// `game.model.Player` and `game.model.*` both start with the package `game.model`. The result
    /// is then the number of parts in the package's name (here 2), and a file in that package.
    fn own_package_at_start_of_name(&self, parts: &[&str]) -> Option<(usize, &'f JavaFile<'a>)> {
        self.0.iter().find_map(|(&(package, class), &file)| {
            let next = *parts.strip_prefix(package)?.first()?;
            let is_own = !package.is_empty() && (next == class || next == "*");
            is_own.then_some((package.len(), file))
        })
    }
}

struct JavaFile<'a> {
    path: &'a Path,
    text: &'a str,
    tokens: Vec<&'a str>,
    outline: JavaOutline<'a>,
}

/// Says what a member of a class is. We need to know this because Java lets a variable `roll` and a
/// method `roll()` exist together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum MemberKind {
    Method,
    FieldOrClass,
    EnumConstant,
}

impl<'a> JavaFile<'a> {
    fn parse(path: &'a Path, text: &'a str) -> Self {
        JavaFile {
            path,
            text,
            tokens: code::tokens(text),
            outline: JavaOutline::parse(text),
        }
    }

    fn declarations(&self) -> Vec<Declaration<'_, 'a>> {
        declarations::split_into_declarations(&self.tokens, TypeEnding::AtTheBrace)
    }

    fn uses_class(&self, package: &[&str], class: &str) -> bool {
        let mentions = |last: &str| {
            let mut starts = 0..self.tokens.len();
            let full_name = [package, &[last]].concat();
            starts.any(|at| dotted_name_parts(&self.tokens[at..]).starts_with(&full_name))
        };
        let imports_it = || !package.is_empty() && (mentions(class) || mentions("*"));
        self.tokens.contains(&class) && (self.outline.package == package || imports_it())
    }

    /// Returns the static members of the class named `class` in this file. These are the members
    /// that `import static` can import. The class may be inside another class.
    fn static_members(&self, class: &str) -> Vec<(&'a str, MemberKind)> {
        let mut members = Vec::new();
        let mut waiting = self.declarations();
        while let Some(outer) = waiting.pop() {
            let inner = declarations::split_into_declarations(outer.body, TypeEnding::AtTheBrace);
            if outer.type_name() == Some(class) {
                let constants = outer.enum_constants().into_iter();
                members.extend(constants.map(|name| (name, MemberKind::EnumConstant)));
                for member in &inner {
                    let (mut names, mut kind) = (
                        member.function_or_variable_names(),
                        MemberKind::FieldOrClass,
                    );
                    if let Some(class) = member.type_name() {
                        names = vec![class];
                    } else if member.is_a_function() {
                        kind = MemberKind::Method;
                    }
                    // Inner classes and the fields of an interface can be imported even without the
                    // word `static`.
                    let is_static = member.has_token("static")
                        || member.type_name().is_some()
                        || outer.has_token("interface") && kind != MemberKind::Method;
                    names.retain(|name| is_static && *name != "static");
                    members.extend(names.into_iter().map(|name| (name, kind)));
                }
            }
            waiting.extend(inner.into_iter().filter(|it| it.type_name().is_some()));
        }
        members
    }

    /// Returns this file's code as it must appear in the joined file: without the program's package
    /// names, without `import` lines and without public classes. Each line that imports a library
    /// is added to `imports`.
    fn code_for_joined_file(
        &self,
        classes: &FilesByClass<'_, 'a>,
        imports: &mut BTreeSet<String>,
    ) -> String {
        let mut changes = Vec::new();
        // Maps each member that is imported from the program's own classes to the name of its
        // class. For example, after `import static game.Rules.GOAL`, the owner of `GOAL` is
        // `Rules`.
        let mut owners = BTreeMap::new();
        for declaration in self.declarations() {
            let whole = range_of_tokens(self.text, &declaration.outer_tokens);
            match declaration.outer_tokens[..] {
                ["package", ..] => changes.push(self.removal_change(whole)),
                ["import", "static", ref name @ ..] | ["import", ref name @ ..] => {
                    let parts = dotted_name_parts(name);
                    match classes.own_package_at_start_of_name(&parts) {
                        Some((length, file)) => {
                            owners.extend(file.imported_members(&parts[length..]))
                        }
                        None => _ = imports.insert(format!("{}\n", &self.text[whole.clone()])),
                    }
                    changes.push(self.removal_change(whole));
                }
                _ if declaration.type_name().is_some() => {
                    let public = declaration
                        .outer_tokens
                        .iter()
                        .filter(|it| **it == "public");
                    changes.extend(
                        public.map(|it| self.removal_change(range_of_slice(self.text, it))),
                    );
                }
                _ => {}
            }
        }
        // This file may declare a member with the same name as an imported member. Java then uses
        // this file's member, so we must not write the imported class before that name.
        for class in &self.outline.classes {
            for member in self.static_members(class) {
                owners.remove(&member);
            }
        }

        let mut is_in_a_case_label = false;
        for (at, &token) in self.tokens.iter().enumerate().skip(1) {
            is_in_a_case_label = token == "case" || is_in_a_case_label && !":>".contains(token);
            if self.tokens[at - 1] == "." {
                continue;
            }
            let owner_as = |kind| owners.get(&(token, kind));
            let owner = match self.tokens.get(at + 1) {
                Some(&"(") if self.tokens[at - 1] != "new" => owner_as(MemberKind::Method),
                // After `case`, Java needs an enum constant without its class: `ANGELUS`, and not
                // `Skill.ANGELUS`.
                _ if is_in_a_case_label => owner_as(MemberKind::FieldOrClass),
                _ => owner_as(MemberKind::FieldOrClass).or(owner_as(MemberKind::EnumConstant)),
            };
            let start = range_of_slice(self.text, token).start;
            if let Some(owner) = owner {
                changes.push((start..start, format!("{owner}.")));
            } else if let Some((length, _)) =
                classes.own_package_at_start_of_name(&dotted_name_parts(&self.tokens[at..]))
            {
                // Remove the package, so that `game.model.Player` becomes `Player`. Each part of
                // the package is two tokens (a word and a dot), so we skip `2 * length` tokens.
                let class = range_of_slice(self.text, self.tokens[at + 2 * length]);
                changes.push((start..class.start, String::new()));
            }
        }
        replace_ranges(self.text, changes)
    }

    /// Returns the members of this file that an import such as `Rules.GOAL` or `Rules.*` refers to.
    /// Each member comes with the name of its class.
    fn imported_members(&self, import: &[&str]) -> Vec<((&'a str, MemberKind), String)> {
        let [.., class, wanted] = import[..] else {
            return Vec::new();
        };
        let owner = import[..import.len() - 1].join(".");
        let mut members = self.static_members(class);
        members.retain(|(name, _)| wanted == "*" || wanted == *name);
        members.into_iter().map(|it| (it, owner.clone())).collect()
    }

    /// Returns a change for `replace_ranges`. The change removes the range `code`, and also the
    /// spaces and line ends after that range.
    fn removal_change(&self, code: Range<usize>) -> (Range<usize>, String) {
        let end = self.text.len() - self.text[code.end..].trim_start().len();
        (code.start..end, String::new())
    }
}

/// Takes the name at the start of `tokens`, and returns the parts between its dots. For example,
/// `java.util.*` gives `["java", "util", "*"]`.
fn dotted_name_parts<'a>(tokens: &[&'a str]) -> Vec<&'a str> {
    let mut parts = Vec::new();
    for pair in tokens.chunks(2) {
        parts.push(pair[0]);
        if pair.get(1) != Some(&".") {
            break;
        }
    }
    parts
}
