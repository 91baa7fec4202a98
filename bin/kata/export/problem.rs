//! Makes a problem package: the files that the online judges Kattis and DOMjudge need for one task.
//! It uses the format that Kattis calls "legacy". DOMjudge needs a few more files.
//!
//! These judges give a solution no arguments and no files, so they cannot pass `--seed`. For that
//! reason a package uses one fixed random seed. The seed is written in the package's solutions and
//! in the task description.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{bail, Result};
use pulldown_cmark::{html, Options, Parser};

use super::{judge_statement, latex};
use crate::bundle::{self, edits};
use crate::files::{self, listing, Content, Files};
use crate::generators::Choices;
use crate::katas::{statement, Case, Kata};
use crate::process::Limits;

const GENERATED_CASE_COUNT: usize = 30;
const HTML_STYLE: &str = "<style>
table { border-collapse: collapse }
td, th { border: 1px solid #aaa; padding: 0.3em }
code { white-space: pre-wrap }
</style>
";

pub struct Problem<'a> {
    pub kata: &'a Kata,
    pub game_seed: i64,
    /// The random seed that is used to generate more cases.
    pub case_seed: i64,
    /// Warnings for the teacher, which are collected while the package is made.
    pub notes: Vec<String>,
}

impl Problem<'_> {
    /// Returns the package for DOMjudge. DOMjudge does not show LaTeX, so we add the task
    /// description and the sample as HTML. It does not calculate a time limit, so we add that too.
    pub fn domjudge_package(&mut self) -> Result<Files> {
        let cases = self.choose_cases()?;
        let mut page = String::from("<!DOCTYPE html>\n<meta charset=\"utf-8\">\n");
        page += HTML_STYLE;
        let markdown = judge_statement::markdown(self.kata, self.game_seed)?
            + &judge_statement::sample_section(&cases[0])?;
        html::push_html(
            &mut page,
            Parser::new_ext(&markdown, Options::ENABLE_TABLES),
        );
        let seconds = format!("{}\n", Limits::USUAL.time.as_secs());
        let mut package = self.common_files(cases)?;
        package.insert("problem_statement/problem.html".into(), Content::new(page));
        package.insert(".timelimit".into(), Content::new(seconds));
        Ok(package)
    }

    pub fn kattis_package(&mut self) -> Result<Files> {
        self.common_files(self.choose_cases()?)
    }

    /// The files that both judges need. The first of the `cases` is the sample.
    fn common_files(&mut self, cases: Vec<Case>) -> Result<Files> {
        let kata = self.kata;
        let mut package = self.example_solutions()?;
        for (number, case) in cases.into_iter().enumerate() {
            let group = if number == 0 { "sample" } else { "secret" };
            let path = format!("data/{group}/{}", case.name);
            package.insert(format!("{path}.in").into(), case.input);
            package.insert(format!("{path}.ans").into(), case.answer);
        }

        let mut add = |path: &str, text: String| package.insert(path.into(), Content::new(text));
        let latex = latex::from_markdown(&judge_statement::markdown(kata, self.game_seed)?);
        add("problem_statement/problem.en.tex", latex);

        // By default these judges ignore letter case and spacing. In the katas, both matter.
        let flags = "case_sensitive space_change_sensitive";
        let title = statement::title(&kata.statement);
        let settings = format!("name: {title:?}\nsource: game-katas\nvalidator_flags: {flags}\n");
        add("problem.yaml", settings);

        if kata.settings.seeded {
            let settings = format!("input_validator_flags: --seed={}\n", self.game_seed);
            add("data/testdata.yaml", settings);
        }
        let Some(validator) = kata.files.get(Path::new("validator.py")) else {
            let name = &kata.name;
            bail!("a package needs an input validator; add cases/{name}/validator.py");
        };
        add("input_validators/validator.py", validator.text()?);
        Ok(package)
    }

    /// Returns the kata's stored cases, followed by newly generated cases. The sample is first. We
    /// skip extra (optional) cases, and cases that need files or a different seed.
    fn choose_cases(&self) -> Result<Vec<Case>> {
        let seed_args = ["--seed".to_string(), self.game_seed.to_string()];
        let mut inputs = HashSet::new();
        let mut is_usable = |case: &Case| -> Result<bool> {
            let needs_args = !case.args.is_empty() && case.args != seed_args;
            let needs_files = !case.before.is_empty() || !case.after.is_empty();
            let can_run = !case.is_extra() && !needs_args && !needs_files;
            Ok(can_run && inputs.insert(case.input.text()?))
        };

        let mut own = self.kata.cases.clone();
        own.sort_by_key(|case| case.name != "sample");
        let mut cases = Vec::new();
        for case in own {
            if is_usable(&case)? {
                cases.push(case);
            }
        }
        let (enough, step) = (
            cases.len() + GENERATED_CASE_COUNT,
            self.kata.required_step_count(),
        );
        for run in 0..100 * GENERATED_CASE_COUNT {
            let mut choices = Choices::random(self.case_seed, run);
            let case = self
                .kata
                .generate_case(step, &mut choices, self.game_seed)?;
            if is_usable(&case)? {
                let name = format!("generated-{run:03}");
                cases.push(Case { name, ..case });
            }
            if cases.len() == enough {
                break;
            }
        }
        Ok(cases)
    }

    /// Returns a right solution and a wrong solution, which the judge uses to test the package. The
    /// right solution is this project's own. To make the wrong solution, we add the first mistake
    /// from the kata's `wrong/` folder.
    fn example_solutions(&mut self) -> Result<Files> {
        let kata = self.kata;
        let seed = kata.settings.seeded.then_some(self.game_seed);
        let right = bundle::bundle_reference(kata, seed)?;
        self.notes.extend(right.notes);
        let mut solutions = vec![(format!("accepted/{}", kata.name), right.text.clone())];
        if let Some((path, mistake)) =
            files::files_in_folder(&kata.files, "wrong".as_ref()).first_key_value()
        {
            match edits::apply(&mistake.text()?, &right.text) {
                Ok(wrong) => solutions.push((
                    format!("wrong_answer/{}", listing::stem(path).replace('-', "_")),
                    wrong,
                )),
                Err(error) => self
                    .notes
                    .push(format!("left out wrong/{}: {error}", path.display())),
            }
        }
        let fitted = |(name, code)| {
            let code = bundle::fit_reference_to_size(code, bundle::DEFAULT_SIZE_LIMIT)?.text;
            Ok((format!("submissions/{name}.rs").into(), Content::new(code)))
        };
        solutions.into_iter().map(fitted).collect()
    }
}
