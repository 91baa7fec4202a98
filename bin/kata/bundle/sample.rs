//! Runs a student's program and its bundle (the same program in one file) on the sample case, to
//! check that both print the same output.
//!
//! The outputs are not compared with the sample's answer. So a program that is wrong or unfinished
//! can be bundled too.

use anyhow::{bail, Result};

use crate::files;
use crate::katas::{Case, Kata};
use crate::process::{Job, Launch, Limits, Run, Runner};
use crate::solution::languages::join::seed::SEED_CONSTANT;

pub struct Comparison<'a> {
    pub kata: &'a Kata,
    pub program: &'a Launch,
    pub bundle: &'a Launch,
    /// The seed that was built into the bundle, or `None` if no seed was built in.
    pub new_seed: Option<i64>,
    pub runner: &'a Runner,
}

impl Comparison<'_> {
    /// Fails if the bundle is broken. Returns a note if the comparison could not be completed.
    pub fn compare_on_sample(&self) -> Result<Option<String>> {
        let cases = &self.kata.cases;
        let sample = cases.iter().find(|case| case.name == "sample");
        let Some(sample) = sample.or(cases.first()) else {
            return Ok(Some(not_compared_note("there is no case to run")));
        };
        let expected = self.run(self.program, &sample.args, sample)?;
        if expected.is_over_a_limit() {
            let reason = "your program goes over the time, memory or output limit on the sample";
            return Ok(Some(not_compared_note(reason)));
        }
        let actual = self.run(self.bundle, &sample.args, sample)?;
        if !have_same_result(&expected, &actual) {
            let reason = self.other_reason_for_difference(sample, &expected, &actual)?;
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
        self.check_new_seed(sample)
    }

    /// Looks for a reason why the two runs could differ although the files were joined correctly.
    fn other_reason_for_difference(
        &self,
        sample: &Case,
        expected: &Run,
        actual: &Run,
    ) -> Result<Option<&'static str>> {
        let crashes_at_once = |run: &Run| !run.succeeded() && run.stdout.is_empty();
        if crashes_at_once(actual) && !crashes_at_once(expected) {
            return Ok(None);
        }
        if !have_same_result(expected, &self.run(self.program, &sample.args, sample)?) {
            return Ok(Some(match self.kata.settings.seeded {
                true => "your program ignores the seed, and prints something different each time",
                false => "your program prints something different each time",
            }));
        }
        // A program that ignores `--seed` always uses its `DEFAULT_SEED`, and we changed that
        // constant in the bundle.
        let ignores_the_argument = self.new_seed.is_some()
            && have_same_result(expected, &self.run(self.program, &seed_args(1), sample)?);
        Ok(ignores_the_argument.then_some("your program ignores the argument --seed"))
    }

    /// Checks that the bundle uses the built-in seed when it gets no arguments, because a grader
    /// passes no arguments. Returns a note if the bundle does not use that seed.
    fn check_new_seed(&self, sample: &Case) -> Result<Option<String>> {
        let Some(seed) = self.new_seed else {
            return Ok(None);
        };
        let expected = self.run(self.program, &seed_args(seed), sample)?;
        let is_used = expected.is_over_a_limit()
            || have_same_result(&expected, &self.run(self.bundle, &[], sample)?);
        Ok((!is_used).then(|| {
            format!(
                "with no arguments, the bundle does not print what your program prints with --seed \
                {seed}; make your program use {SEED_CONSTANT} when there is no --seed"
            )
        }))
    }

    fn run(&self, launch: &Launch, args: &[String], case: &Case) -> Result<Run> {
        let (launch, input) = (launch.clone().args(args), case.input.read()?);
        let folder = self.runner.folder()?;
        files::write_all(folder.path(), &case.before)?;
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
        // We take the last line that names an error. Python prints the error last, and Node may
        // print a line of source code before the error.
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
