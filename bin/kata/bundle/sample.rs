//! Runs a student's program and its bundle (the same program in one file) on the sample case, to
//! check that both print the same output.
//!
//! We do not compare the outputs with the sample's correct answer. So a student can also make a
//! bundle from a program that is wrong or unfinished.

use anyhow::{bail, Result};

use super::join::seed::SEED_CONSTANT;
use crate::files;
use crate::katas::{Case, Kata};
use crate::process::{Job, Launch, Limits, Run, Runner};

/// Compares a student's program with its bundle (the same program in one file).
pub struct BundleComparison<'a> {
    pub kata: &'a Kata,
    pub program_command: &'a Launch,
    pub bundle_command: &'a Launch,
    /// The random seed that we wrote into the bundle's constant `DEFAULT_SEED`. `None` if we did
    /// not change that constant.
    pub new_seed: Option<i64>,
    pub runner: &'a Runner,
}

impl BundleComparison<'_> {
    /// Runs the program and the bundle on the sample case. Fails if the two runs differ and joining
    /// the files seems to be the cause. Returns a note for the student if we could not test the
    /// bundle fully, or if the bundle does not use its new seed.
    pub fn compare_on_sample(&self) -> Result<Option<String>> {
        let cases = &self.kata.cases;
        let sample = cases.iter().find(|case| case.name == "sample");
        let Some(sample) = sample.or(cases.first()) else {
            return Ok(Some(not_compared_note("there is no case to run")));
        };
        let expected = self.run_on_case(self.program_command, &sample.args, sample)?;
        if expected.is_over_a_limit() {
            let reason = "your program goes over the time, memory or output limit on the sample";
            return Ok(Some(not_compared_note(reason)));
        }
        let actual = self.run_on_case(self.bundle_command, &sample.args, sample)?;
        if !have_same_result(&expected, &actual) {
            let reason = self.find_cause_in_student_program(sample, &expected, &actual)?;
            let Some(reason) = reason else {
                bail!(
                    "{}, so no bundle was written",
                    describe_difference(&expected, &actual)
                );
            };
            return Ok(Some(not_compared_note(reason)));
        }
        if !expected.succeeded() {
            let note =
                "your program crashes on the sample, and the bundle does the same; the rest \
                of the bundle was not tested";
            return Ok(Some(note.into()));
        }
        self.note_if_new_seed_is_unused(sample)
    }

    /// The program's run (`expected`) and the bundle's run (`actual`) differ. Looks for a cause in
    /// the student's own program, such as output that changes on every run. Returns `None` if we
    /// find no such cause, which means that the bundle is broken.
    fn find_cause_in_student_program(
        &self,
        sample: &Case,
        expected: &Run,
        actual: &Run,
    ) -> Result<Option<&'static str>> {
        let crashes_at_once = |run: &Run| !run.succeeded() && run.stdout.is_empty();
        if crashes_at_once(actual) && !crashes_at_once(expected) {
            return Ok(None);
        }
        if !have_same_result(
            expected,
            &self.run_on_case(self.program_command, &sample.args, sample)?,
        ) {
            return Ok(Some(match self.kata.settings.seeded {
                true => "your program ignores the seed, and prints something different each time",
                false => "your program prints something different each time",
            }));
        }
        // A program that ignores `--seed` always uses its `DEFAULT_SEED`. We changed that constant
        // in the bundle, so the two outputs would differ. To detect such a program, we run it with
        // `--seed 1` and check whether its output stays the same.
        let ignores_the_argument = self.new_seed.is_some()
            && have_same_result(
                expected,
                &self.run_on_case(self.program_command, &seed_args(1), sample)?,
            );
        Ok(ignores_the_argument.then_some("your program ignores the argument --seed"))
    }

    /// An online judge gives a program no arguments. So we check that the bundle uses `new_seed`
    /// when the bundle gets no arguments. Returns a note for the student if the bundle does not use
    /// that seed.
    fn note_if_new_seed_is_unused(&self, sample: &Case) -> Result<Option<String>> {
        let Some(seed) = self.new_seed else {
            return Ok(None);
        };
        let expected = self.run_on_case(self.program_command, &seed_args(seed), sample)?;
        let is_used = expected.is_over_a_limit()
            || have_same_result(
                &expected,
                &self.run_on_case(self.bundle_command, &[], sample)?,
            );
        Ok((!is_used).then(|| {
            format!(
                "with no arguments, the bundle does not print what your program prints with --seed \
                {seed}; make your program use {SEED_CONSTANT} when there is no --seed"
            )
        }))
    }

    fn run_on_case(&self, launch: &Launch, args: &[String], case: &Case) -> Result<Run> {
        let (launch, input) = (launch.clone().args(args), case.input.read()?);
        let folder = self.runner.create_temp_folder()?;
        files::write_all(folder.path(), &case.files_before)?;
        let job = Job::new(&launch, folder.path(), &input, Limits::USUAL);
        self.runner.run_alone(job)
    }
}

fn seed_args(seed: i64) -> [String; 2] {
    ["--seed".into(), seed.to_string()]
}

fn have_same_result(one: &Run, other: &Run) -> bool {
    one.stdout == other.stdout && one.succeeded() == other.succeeded()
}

fn not_compared_note(reason: &str) -> String {
    format!("the bundle could not be compared with your program, because {reason}")
}

fn describe_difference(expected: &Run, actual: &Run) -> String {
    let start = "when the bundle runs alone on the sample";
    if expected.succeeded() && !actual.succeeded() {
        let stderr = String::from_utf8_lossy(&actual.stderr);
        let names_an_error = |line: &&str| line.contains("Error") || line.contains("Exception");
        // We take the last line that contains `Error` or `Exception`. Python prints the error
        // message last. Node may first print a line of source code that contains the same words.
        let cause = stderr.lines().rfind(names_an_error);
        let cause = cause.or(stderr.lines().find(|line| !line.is_empty()));
        return format!("{start}, it fails ({})", cause.unwrap_or("with no message"));
    }
    let [expected, actual] = [expected, actual].map(|run| String::from_utf8_lossy(&run.stdout));
    let pairs = expected.split('\n').zip(actual.split('\n'));
    let same_lines = pairs.take_while(|(one, other)| one == other).count();
    let [expected, actual] = [&expected, &actual].map(|it| it.lines().nth(same_lines));
    format!(
        "{start}, its line {} is {:?}, but your program prints {:?} there",
        same_lines + 1,
        actual.unwrap_or_default(),
        expected.unwrap_or_default()
    )
}
