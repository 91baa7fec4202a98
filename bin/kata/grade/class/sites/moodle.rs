//! Reads the submissions and the gradebook of Moodle, and names its feedback files.
//!
//! The zip of submissions from Moodle has a folder such as `Jane Doe_11_assignsubmission_file` for
//! each student. Or it has no folders, and only files such as
//! `Jane Doe_11_assignsubmission_file_main.py`. The 11 is the student's participant number, which
//! is an id for this assignment only. For a team, the number is the id of the group. Students who
//! are in no group are called `Default group`, and have no number. An older Moodle has a folder for
//! each member of a team, such as `Team A-Jane Doe_11_assignsubmission_file_`.
//!
//! Moodle calls its gradebook a *grading worksheet*. Its headers are in the teacher's language. If
//! that is not English, the teacher gives the header of the grade's column with `--column`. We then
//! find the other columns by their positions.
//!
//! ```text
//! Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (grade)
//! Participant 11,Jane Doe,Submitted for grading,Team A,17.5,20.00,-
//! ```

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{bail, ensure, Context, Result};

use super::gradebook::{Gradebook, GradedStudent, Matches, Person};
use super::upload_info::{is_a_number, UploadInfo};
use crate::grade::class::student_names;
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
/// skip a name that starts with `.`, because the name looks like a hidden file. Moodle before 4.1
/// needs the last `_`.
pub fn feedback_name(student: &str, id: &str) -> Option<String> {
    let name = student.replace(|c: char| !c.is_alphanumeric(), " ");
    let name = Some(name.trim()).filter(|name| !name.is_empty());
    let name = name.unwrap_or("Participant");
    is_a_number(id).then(|| format!("{name}_{id}{SUBMISSION_MARKER}file_/feedback.txt"))
}

/// The index of each column in a grading worksheet.
#[derive(Default)]
struct ColumnIndexes {
    is_in_english: bool,
    /// The column with texts such as `Participant 11`.
    identifier: usize,
    /// The full name, or the first and the last name. There is none if the marking is anonymous.
    names: Vec<usize>,
    possible_teams: Vec<usize>,
    status: Option<usize>,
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
                names: Vec::from_iter((table.column_index("Status") != Some(1)).then_some(1)),
                // The group stands just before the grade, unless a marker's name is between them.
                possible_teams: (2..grade).rev().take(2).collect(),
                grade,
                max_grade: grade + 1,
                ..ColumnIndexes::default()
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
        let all =
            |names: &[&str]| Vec::from_iter(names.iter().flat_map(|it| table.column_index(it)));
        Ok(ColumnIndexes {
            is_in_english: true,
            identifier,
            names: table
                .column_index("Full name")
                .map_or(all(&["First name", "Last name"]), |at| vec![at]),
            possible_teams: all(&["Group"]),
            status: table.column_index("Status"),
            grade,
            max_grade: needed("Maximum Grade")?,
            can_be_changed: table.column_index("Grade can be changed"),
        })
    }
}

/// We keep all the columns, because `upload.csv` must have the same headers as the worksheet.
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
    let note =
        "this worksheet is not in English, so kata cannot see which work is late or a draft, \
        or which grades are locked";
    Ok(Gradebook {
        note: (!columns.is_in_english).then(|| note.into()),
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
    let cells = |all: &[usize]| Vec::from_iter(all.iter().map(|at| cell(Some(*at)).to_string()));
    let name = cells(&columns.names).join(" ");
    Ok(Person {
        id: id.into(),
        label: match name.trim() {
            "" => identifier.into(),
            name => format!("{name} ({identifier})"),
        },
        name,
        possible_teams: cells(&columns.possible_teams),
        status: columns.status.map(|at| short_status(cell(Some(at)))),
        max_points,
        why_locked: is_locked.then_some("locked in Moodle"),
        upload_row,
    })
}

/// For example, `Submitted for grading - 2 days late - Graded` gives `late; `.
fn short_status(status: &str) -> String {
    let is_late = status.split(" - ").any(|part| part.ends_with("late"));
    let words = [
        (status.starts_with("Draft"), "draft; "),
        (is_late, "late; "),
    ];
    words.iter().filter(|it| it.0).map(|it| it.1).collect()
}

pub fn match_people_to_work(gradebook: &Gradebook, students: &[GradedStudent]) -> Result<Matches> {
    let people = &gradebook.people;
    for column in 0..people.first().map_or(0, |it| it.possible_teams.len()) {
        let teams = Vec::from_iter(people.iter().map(|it| it.possible_teams[column].as_str()));
        let work_indexes = match_by_team(&teams, students)?;
        if work_indexes.iter().any(Option::is_some) {
            return Ok(Matches {
                work_indexes,
                are_teams: true,
            });
        }
    }

    // Moodle gives the students new ids in each assignment, so a wrong worksheet could match the
    // wrong students. To notice that, we check that at least half of the names match too. Some
    // names may differ, for example because Excel has damaged some letters.
    let mut matches = gradebook.match_by_id(students);
    let pairs = people.iter().zip(&matches.work_indexes);
    let pairs = Vec::from_iter(pairs.filter_map(|(person, at)| Some((person, (*at)?))));
    let agrees =
        |(person, at): &&(&Person, usize)| have_a_common_word(&person.label, &students[*at].name);
    let agreed = pairs.iter().filter(agrees).count();
    ensure!(
        agreed > 0 && 2 * agreed >= pairs.len(),
        "the names and numbers of its participants do not match those in the download; is it the \
        worksheet of another assignment?"
    );

    // In an older Moodle's download, a member with no folder gets the mark of another member.
    for (member, at) in pairs {
        let is_the_team =
            |team: &&String| !team.is_empty() && students[at].name.starts_with(&format!("{team}-"));
        if let Some(team) = member.possible_teams.iter().find(is_the_team) {
            for (person, work) in people.iter().zip(&mut matches.work_indexes) {
                *work = work.or(person.possible_teams.contains(team).then_some(at));
            }
        }
    }
    Ok(matches)
}

/// `teams` has the team of each person. We match a team by its name, because the worksheet does not
/// have its id. Moodle removes some punctuation from file names, so we first compare without any.
fn match_by_team(teams: &[&str], students: &[GradedStudent]) -> Result<Vec<Option<usize>>> {
    let letters = |name: &str| student_names::words(name).concat();
    let all: BTreeSet<_> = teams.iter().map(|team| (*team, letters(team))).collect();
    let mut work_indexes = vec![None; teams.len()];
    for (at, GradedStudent { name, .. }) in students.iter().enumerate() {
        let wanted = letters(name);
        let similar = all
            .iter()
            .filter(|(team, it)| !team.is_empty() && *it == wanted);
        let similar = Vec::from_iter(similar.map(|(team, _)| *team));
        let team = match similar[..] {
            [] => continue,
            [only] => only,
            _ if similar.contains(&name.as_str()) => name,
            _ => bail!(
                "the work of {name} could belong to the team {}; in the worksheet, write {name} \
                for the right one",
                similar.join(" or ")
            ),
        };
        for (_, work) in teams
            .iter()
            .zip(&mut work_indexes)
            .filter(|(it, _)| **it == team)
        {
            ensure!(
                work.replace(at).is_none(),
                "several submissions have the name of the team {team}"
            );
        }
    }
    Ok(work_indexes)
}

/// In a file name, Moodle keeps some punctuation and removes the rest: `Teilnehmer/in` becomes
/// `Teilnehmerin`. So we split the names in both ways. Digits do not count.
fn have_a_common_word(one: &str, other: &str) -> bool {
    let words = |name: &str| -> BTreeSet<String> {
        let name = name.replace(char::is_numeric, " ");
        let joined = name
            .split_whitespace()
            .map(|it| student_names::words(it).concat());
        joined
            .chain(student_names::words(&name))
            .filter(|it| !it.is_empty())
            .collect()
    };
    !words(one).is_disjoint(&words(other))
}
