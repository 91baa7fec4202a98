//! Reads the submissions and the marks of the course site Moodle, and names its feedback files.
//!
//! The zip of submissions from Moodle has a folder such as `Jane Doe_11_assignsubmission_file` for
//! each student. Or it has no folders, and only files such as
//! `Jane Doe_11_assignsubmission_file_main.py`. The 11 is the student's participant number, which
//! is an id for this assignment only. For a team, the number is the id of the group. Students who
//! are in no group are called `Default group`, and have no number.
//!
//! A grading worksheet is Moodle's table of marks for one assignment. Its headers are in the
//! teacher's language. If the language is not English, the teacher gives the header of the grade's
//! column with `--column`. We then find the other columns by their positions.
//!
//! ```text
//! Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (grade)
//! Participant 11,Jane Doe,Submitted for grading,Team A,17.5,20.00,-
//! ```

use std::collections::HashSet;
use std::path::Path;

use anyhow::{ensure, Context, Result};

use super::gradebook::{Gradebook, GradedStudent, Person};
use super::upload_info::{is_a_number, UploadInfo};
use crate::grade::spreadsheet::{self, find_cell_index, Table};

/// Moodle puts this text in the name of every submission, after the student's name and number.
const SUBMISSION_MARKER: &str = "_assignsubmission_";
/// Moodle can import a file only if it has these columns, with exactly these capital letters.
const COLUMNS_NEEDED_FOR_IMPORT: [&str; 3] = ["Identifier", "Grade", "Last modified (grade)"];

pub fn parse_submission_name(name: &str) -> Option<UploadInfo> {
    let (who, what) = name.split_once(SUBMISSION_MARKER)?;
    let numbered = who.rsplit_once('_').filter(|(_, id)| is_a_number(id));
    let (student, id) = numbered.unwrap_or((who, ""));
    let (kind, file) = what.split_once('_').unwrap_or((what, ""));
    Some(UploadInfo {
        student_name: student.into(),
        id: id.into(),
        file_name: if file.is_empty() { kind } else { file }.into(),
        ..UploadInfo::default()
    })
}

/// Returns the path that a feedback file must have for Moodle's "Upload multiple feedback files in
/// a zip". We keep only letters, digits and spaces in the student's name, for two reasons. A `_`
/// would confuse Moodle, which reads the student's number after the first `_`. And Moodle would
/// skip a name that starts with `.`, because the name looks like a hidden file.
pub fn feedback_name(student: &str, id: &str) -> Option<String> {
    let name = student.replace(|c: char| !c.is_alphanumeric(), " ");
    let name = Some(name.trim()).filter(|name| !name.is_empty());
    let name = name.unwrap_or("Participant");
    is_a_number(id).then(|| format!("{name}_{id}{SUBMISSION_MARKER}file/feedback.txt"))
}

/// The index of each column in a grading worksheet (Moodle's table of marks for one assignment).
struct ColumnIndexes {
    /// The column with texts such as `Participant 11`.
    identifier: usize,
    /// The column with the students' names. `None` if the marking is anonymous.
    name: Option<usize>,
    team: Option<usize>,
    grade: usize,
    max_grade: usize,
    /// The column `Grade can be changed`, which has `No` if a student's grade is locked.
    can_be_changed: Option<usize>,
}

impl ColumnIndexes {
    fn find(table: &Table, grade: &str) -> Result<ColumnIndexes> {
        let needed = |name| {
            let missing = || format!("the column {name} is missing; download the worksheet again");
            table.column_index(name).with_context(missing)
        };
        let grade = needed(grade)?;
        let Some(identifier) = table.column_index("Identifier") else {
            return Ok(ColumnIndexes {
                identifier: 0,
                name: Some(1),
                team: grade.checked_sub(1),
                grade,
                max_grade: grade + 1,
                can_be_changed: None,
            });
        };
        needed("Last modified (grade)")?;
        ensure!(
            table.column_index("Grade").is_none_or(|at| at == grade),
            "Moodle imports marks only from the column Grade, so leave out --column"
        );
        ensure!(
            table.column_index("Scale").is_none(),
            "the assignment is graded on a scale; change its grade type to Point in Moodle"
        );
        Ok(ColumnIndexes {
            identifier,
            name: table.column_index("Full name"),
            team: table.column_index("Group"),
            grade,
            max_grade: needed("Maximum Grade")?,
            can_be_changed: table.column_index("Grade can be changed"),
        })
    }
}

/// Reads a grading worksheet (Moodle's table of marks for one assignment). We keep all of its
/// columns, because the file that the teacher uploads to Moodle must have the same headers.
pub fn read_gradebook(path: &Path, column: Option<&str>) -> Result<Gradebook> {
    let grade = column.unwrap_or("Grade");
    let is_header = |row: &[String]| row.len() >= 4 && find_cell_index(row, grade).is_some();
    let table = Table::read(path, is_header)?.with_context(|| {
        format!(
            "the class comes from Moodle, but this file has no column {grade}; give the \
            assignment's grading worksheet, and if it is not in English, name the column of the \
            grade with --column"
        )
    })?;
    let columns = ColumnIndexes::find(&table, grade)?;
    let rows = table.rows.iter().filter(|row| !spreadsheet::is_blank(row));
    let people = rows.map(|row| person_from_row(&row[..table.header.len()], &columns));
    let people = people.collect::<Result<_>>()?;

    let mut header = Vec::from_iter(table.header.iter().map(|name| name.trim().to_string()));
    for name in COLUMNS_NEEDED_FOR_IMPORT {
        if let Some(at) = table.column_index(name) {
            header[at] = name.into();
        }
    }
    Ok(Gradebook {
        assignment_header: table.header[columns.grade].trim().into(),
        empty_upload_table: Table::new(header),
        mark_column: columns.grade,
        people,
    })
}

fn person_from_row(row: &[String], columns: &ColumnIndexes) -> Result<Person> {
    let cell = |at: Option<usize>| at.and_then(|at| row.get(at)).map_or("", |it| it.trim());
    let identifier = cell(Some(columns.identifier));
    let word = identifier.trim_end_matches(|c: char| c.is_ascii_digit());
    let id = &identifier[word.len()..];
    ensure!(
        !word.is_empty() && !id.is_empty(),
        "a row has \"{identifier}\" where a grading worksheet has a participant, such as \
        Participant 11"
    );
    let (grade, maximum) = (cell(Some(columns.grade)), cell(Some(columns.max_grade)));
    ensure!(
        !grade.contains(char::is_alphabetic),
        "the grade of {identifier} is \"{grade}\", and not a number; check --column"
    );
    let max_points = spreadsheet::parse_max_points(maximum);
    let max_points = max_points.with_context(|| {
        format!("the maximum grade of {identifier} is \"{maximum}\"; it must be a number above 0, written like 20 or 1500.00")
    })?;
    let is_locked = cell(columns.can_be_changed).eq_ignore_ascii_case("No");
    let mut upload_row = row.to_vec();
    upload_row[columns.identifier] = identifier.into();
    Ok(Person {
        id: id.into(),
        name: match cell(columns.name) {
            "" => identifier.into(),
            name => format!("{name} ({identifier})"),
        },
        team: cell(columns.team).into(),
        max_points,
        why_locked: is_locked.then_some("locked in Moodle"),
        upload_row,
    })
}

/// For each person in the course's list, finds the index in `students` of that person's work, or of
/// their team's work.
pub fn match_people_to_work(
    gradebook: &Gradebook,
    students: &[GradedStudent],
) -> Result<Vec<Option<usize>>> {
    // We find a team's work by the team's name. We cannot use the team's id, because a student may
    // have the same number as an id.
    let work_of_team = |person: &Person| {
        let team = words_in_name(&person.team).concat();
        let is_the_team = |student: &GradedStudent| words_in_name(&student.name).concat() == team;
        students
            .iter()
            .position(is_the_team)
            .filter(|_| !team.is_empty())
    };
    let by_team: Vec<_> = gradebook.people.iter().map(work_of_team).collect();
    if by_team.iter().any(Option::is_some) {
        return Ok(by_team);
    }

    // Moodle gives the students new ids in each assignment. So the worksheet (table of marks) of a
    // wrong assignment could match the wrong students. To notice this mistake, we check that at
    // least half of the names match too. Some names may differ, for example because Excel has
    // damaged some letters.
    let by_id = gradebook.match_by_id(students);
    let pairs = gradebook.people.iter().zip(&by_id);
    let agreements: Vec<bool> = pairs
        .filter_map(|(person, at)| Some(have_a_common_word(&person.name, &students[(*at)?].name)))
        .collect();
    let agreed = agreements.iter().filter(|agrees| **agrees).count();
    ensure!(
        agreed > 0 && 2 * agreed >= agreements.len(),
        "the names and numbers of its participants do not match those in the download; is it the \
        worksheet of another assignment?"
    );
    Ok(by_id)
}

fn have_a_common_word(one: &str, other: &str) -> bool {
    let known: HashSet<String> = words_in_name(one).into_iter().collect();
    let is_shared = |word: &String| known.contains(word) && !is_a_number(word);
    words_in_name(other).iter().any(is_shared)
}

/// Returns the words of a name, in lower case and without punctuation. We ignore punctuation
/// because Moodle removes some of it from file names.
fn words_in_name(name: &str) -> Vec<String> {
    let plain = |word: &str| {
        word.to_lowercase()
            .replace(|c: char| !c.is_alphanumeric(), "")
    };
    let words = name.split_whitespace().map(plain);
    words.filter(|word| !word.is_empty()).collect()
}
