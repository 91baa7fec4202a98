//! `kata grade`: marks the submissions of a whole class.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Context, Result};
use clap::Parser;

use super::args::{self, flag_args, MarkingFlags};
use super::kata_and_solution::load_kata;
use super::output;
use crate::files;
use crate::grade::class::layout::Layout;
use crate::grade::class::{Class, DownloadHints, Student};
use crate::grade::marking::copies::{self, PublicCode};
use crate::grade::marking::{exam::Exam, score, sources};
use crate::grade::results::grades::StudentResult;
use crate::grade::results::marks_folder::{MarksFolder, FEEDBACK_ZIP, GRADES_FILE, UPLOAD_FILE};
use crate::grade::results::record::{Record, RecordedStudent};
use crate::grade::results::upload::MatchedGradebook;
use crate::grade::results::{feedback_file, summary};
use crate::katas::{self, Kata};
use crate::process::{self, Jail, Runner};
use crate::{judge, report};

const NO_SANDBOX_MESSAGE: &str =
    "submissions cannot be confined here, because that needs Linux with \
    Landlock. They could read or delete any of your files. To run them anyway, add --unconfined";

#[derive(clap::Args)]
pub struct GradeArgs {
    /// A kata's name, or a folder of cases
    kata: String,
    /// The work of the class. Give the zip that you downloaded from the course site Canvas or
    /// Moodle. Or give a folder with one entry for each student, such as ann.py, bob/ and cy.zip
    #[arg(required_unless_present = "update")]
    submissions: Option<PathBuf>,
    /// A new or empty folder, for grades.csv and the feedback
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Where the submissions come from [default: guessed from the file names]
    #[arg(long, value_name = "canvas|moodle|folder", value_parser = parse_layout)]
    from: Option<Layout>,
    /// Canvas's exported gradebook or Moodle's grading worksheet. DIR/upload.csv is made from it
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// The assignment's column in that file, if there are several or the file is not in English
    #[arg(long, value_name = "TEXT")]
    column: Option<String>,
    /// Add these students' marks to an existing DIR, using its seed and settings. With no
    /// SUBMISSIONS, only write upload.csv and feedback.zip again
    #[arg(long)]
    update: bool,
    /// The seed of the newly generated cases. The same seed gives the same cases [default: a new
    /// seed]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<i64>,
    #[command(flatten)]
    marking_flags: MarkingFlags,
    /// How many submissions to judge at the same time [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = args::parse_positive_count)]
    jobs: Option<usize>,
    /// Run the submissions without a sandbox. They can then do everything that you can do
    #[arg(long)]
    unconfined: bool,
}

/// Reads the flags that an earlier run has recorded.
#[derive(Parser)]
#[command(no_binary_name = true)]
struct SavedMarkingFlags {
    #[command(flatten)]
    marking_flags: MarkingFlags,
}

pub fn grade_class(args: GradeArgs) -> Result<()> {
    let kata = load_kata(&args.kata, false)?;
    kata.notes.iter().for_each(|note| output::print_note(note));
    let (folder, mut record) = if args.update {
        load_earlier_marking(&args, &kata)?
    } else {
        start_new_marking(&args, &kata)?
    };
    let recorded_flags = SavedMarkingFlags::try_parse_from(&record.flags)?;
    let exam = recorded_flags
        .marking_flags
        .build_exam(&kata, record.seed)?;
    if args.update {
        folder.check_cases_are_unchanged(&exam)?;
    }
    let students = match &args.submissions {
        Some(submissions) => read_and_record_students(submissions, &args, &mut record)?,
        None => Vec::new(),
    };

    // Check the gradebook (the table of marks from Canvas or Moodle) before the judging starts.
    // Otherwise the teacher would wait for minutes, and then see an error.
    let export = args.gradebook.clone().or(folder.saved_export_path());
    let scores = folder
        .read_grades()?
        .students_with_scores(&record.students)?;
    match &export {
        Some(export) => _ = MatchedGradebook::read(export, &record, scores)?,
        None => ensure!(args.column.is_none(), "--column needs --gradebook"),
    }

    let mut text = String::new();
    if !students.is_empty() {
        text += &mark_and_save(&args, &exam, &students, &record, &folder)?;
    }
    folder.save_record(&record)?;
    text += &report::join_lines(folder.save_files_to_upload(&record, export.as_deref())?);
    if args.gradebook.is_none() && export.is_some() && record.layout == Layout::Moodle {
        output::print_note(
            "upload.csv is made from the worksheet that you gave before. Moodle skips a student \
            whose grade has changed since then; for those, give a new worksheet to --gradebook",
        );
    }
    let written = [
        (!students.is_empty()).then(|| format!("{GRADES_FILE}, feedback/, sources/")),
        export.map(|_| UPLOAD_FILE.into()),
        (record.layout != Layout::Folder).then(|| FEEDBACK_ZIP.into()),
    ];
    let written = Vec::from_iter(written.into_iter().flatten()).join(", ");
    let (shown, seed) = (args.output.display(), record.seed);
    output::print(&format!(
        "{text}\nWrote {written} in {shown}, with --seed {seed}.\n"
    ))
}

fn start_new_marking(args: &GradeArgs, kata: &Kata) -> Result<(MarksFolder, Record)> {
    let shown = args.output.display();
    let has_files = files::listing::entries(&args.output).next().is_some();
    ensure!(
        !has_files,
        "{shown} is not empty; name a new folder, or add --update to add marks to this one"
    );
    let path = files::unused_folder(&args.output)?;
    let record = Record {
        kata: kata.name.clone(),
        seed: args.seed.unwrap_or_else(args::random_seed),
        flags: args.marking_flags.to_args(),
        layout: Layout::Folder,
        layout_was_named: args.from.is_some(),
        column: args.column.clone(),
        students: Vec::new(),
    };
    Ok((MarksFolder { path }, record))
}

fn load_earlier_marking(args: &GradeArgs, kata: &Kata) -> Result<(MarksFolder, Record)> {
    let path = args.output.clone();
    let folder = MarksFolder { path };
    let mut record = folder.read_record()?;
    let shown = args.output.display();
    ensure!(
        record.kata == kata.name,
        "{shown} has the marks for {}, and not for {}",
        record.kata,
        kata.name
    );
    let given = [flag_args("--seed", args.seed), args.marking_flags.to_args()].concat();
    let recorded = [flag_args("--seed", Some(record.seed)), record.flags.clone()].concat();
    let is_new = |given: &&[String]| !recorded.chunks(2).any(|recorded| recorded == *given);
    if let Some(new) = given.chunks(2).find(is_new) {
        let (new, recorded) = (new.join(" "), recorded.join(" "));
        bail!("--update uses the settings of {shown} ({recorded}), so leave out {new}");
    }
    ensure!(
        args.submissions.is_some() || args.gradebook.is_some() || record.layout != Layout::Folder,
        "name the submissions whose marks you want to add to {shown}"
    );
    record.column = args.column.clone().or(record.column);
    Ok((folder, record))
}

/// Reads the submissions, prints notes about what was found, and adds the students to the record.
fn read_and_record_students(
    submissions: &Path,
    args: &GradeArgs,
    record: &mut Record,
) -> Result<Vec<(Student, RecordedStudent)>> {
    let layout_is_known =
        args.update && (record.layout_was_named || record.layout != Layout::Folder);
    let expected = DownloadHints {
        chosen_layout: args.from,
        earlier_layout: layout_is_known.then_some(record.layout),
        earlier_student_names: record.students.iter().map(|it| it.name.as_str()).collect(),
    };
    let class = Class::read(submissions, &expected)?;
    if !args.update {
        record.layout = class.layout;
    }
    let (now, before) = (class.layout.name(), record.layout.name());
    // A student who is late often sends the work by email, and not through the course site (Canvas
    // or Moodle). So we always accept a plain folder of submissions, even if the earlier
    // submissions came from a course site.
    ensure!(
        class.layout == record.layout || class.layout == Layout::Folder,
        "these submissions come from {now}, but the class came from {before}; see --from"
    );
    class.notes.iter().for_each(|note| output::print_note(note));
    output::print_note(&class.describe_what_was_found());
    let enrol = |mut student: Student| {
        let recorded = record.find_or_add(&mut student);
        (student, recorded)
    };
    Ok(class.students.into_iter().map(enrol).collect())
}

/// Marks the students and saves the results. Returns the summary for the teacher.
fn mark_and_save(
    args: &GradeArgs,
    exam: &Exam<'_>,
    students: &[(Student, RecordedStudent)],
    record: &Record,
    folder: &MarksFolder,
) -> Result<String> {
    let submissions = args
        .submissions
        .as_deref()
        .context("name the submissions")?;
    ensure!(
        args.unconfined || Jail::with_landlock(&[]).is_some(),
        NO_SANDBOX_MESSAGE
    );
    folder.create_and_check_writable()?;
    let workspace = process::set_up_workspace()?;
    let runner = Runner::new(workspace.path());
    let secrets = secret_paths([
        submissions,
        &folder.path,
        Path::new(&args.kata),
        workspace.path(),
    ]);
    let jail = Jail::with_landlock(&secrets).filter(|_| !args.unconfined);
    if !exam.kata.is_built_in() {
        output::print_note(
            "kata cannot generate new cases for a folder of cases, so keep some of your cases \
            secret from the students",
        );
    }

    let unsaved = MarksFolder {
        path: workspace.path().join("marks"),
    };
    let bar = output::progress_bar(students.len());
    let mut rows =
        judge::map_in_parallel(students, args.jobs.unwrap_or(0), |(student, recorded)| {
            sources::copy_source_files(student, &unsaved.sources_path(recorded), &runner)?;
            let marked = score::mark_student(exam, student, &runner, jail.clone());
            let feedback = feedback_file::feedback_text(exam, student, &marked);
            files::write(&unsaved.feedback_path(recorded), feedback)?;
            bar.inc(1);
            Ok(StudentResult::new(student, marked))
        })?;
    drop(bar);

    let public_code = PublicCode::for_kata(exam.kata)?;
    let mut class = Vec::new();
    for student in &record.students {
        let new = Some(unsaved.sources_path(student)).filter(|new| new.is_dir());
        let sources = new.unwrap_or(folder.sources_path(student));
        class.push((student.name.as_str(), public_code.fingerprint(&sources)?));
    }
    // Judging can take minutes, and the teacher may have edited `grades.csv` in that time. We read
    // the file again, so that those edits are not lost.
    let mut grades = folder.read_grades()?;
    let mut changes = Vec::new();
    for row in &mut rows {
        row.notes_for_teacher
            .extend(copies::copied_work_note(&row.student_name, &class));
        let old_score = grades.set_student_row(exam, row);
        changes.push(summary::describe_score_change(row, old_score));
    }

    folder.save_grades(&grades)?;
    for (_, recorded) in students {
        folder.copy_student_files(recorded, &unsaved)?;
    }
    let mut text = summary::summary_text(exam, &rows);
    if args.update {
        text += &report::join_lines(summary::list_with_heading("Changes in grades.csv", changes));
    } else {
        folder.save_cases(exam)?;
        let seed = seed_file_text(args, submissions, record.seed);
        files::write(&folder.path.join("seed.txt"), seed)?;
    }
    Ok(text)
}

fn parse_layout(text: &str) -> Result<Layout, &'static str> {
    let is_named = |layout: &Layout| layout.flag_value().eq_ignore_ascii_case(text);
    let layouts = [Layout::Canvas, Layout::Moodle, Layout::Folder];
    (layouts.into_iter().find(is_named)).ok_or("give canvas, moodle or folder")
}

fn seed_file_text(args: &GradeArgs, submissions: &Path, seed: i64) -> String {
    let submissions = submissions.display().to_string();
    let mut words = vec!["grade".to_string(), args.kata.clone(), submissions];
    words.extend(flag_args("--seed", Some(seed)));
    words.extend(flag_args("--from", args.from.map(Layout::flag_value)));
    words.extend(args.marking_flags.to_args());
    let again = output::kata_command_line(words);
    format!("{seed}\n\nTo get the same grades again:\n{again} -o NEW_FOLDER\n")
}

/// Returns the paths that a student's program must not read: `paths`, this tool and the programs of
/// the three games. A student's program could run the tool or a game to get the right answers.
pub fn secret_paths<const N: usize>(paths: [&Path; N]) -> Vec<PathBuf> {
    let tool = env::current_exe().unwrap_or_default();
    let games = katas::built_in_names().map(|name| tool.with_file_name(name));
    [&paths.map(PathBuf::from)[..], &games, &[tool]].concat()
}
