//! Canvas's file names.
//!
//! A download has no folders. Each file's name starts with the student's name and id:
//!
//! | Name | Meaning |
//! |---|---|
//! | `doejane_101_9001_main.py` | User 101 uploaded `main.py`, which is file 9001 |
//! | `doejane_LATE_101_9001_main.py` | The same, after the deadline |
//! | `doejane_101_text.html`, `doejane_101_link.html` | She typed a text, or gave a link |
//! | `team_1_105_9005_main.py` | The group `team_1`, with the id of one of its members |
//! | `anon_Xy3Zq_9001_main.py`, `LATE_anon_Xy3Zq_9001_main.py` | Grading is anonymous |

use super::label::{is_a_number, Label};

const ANONYMOUS: &str = "anon";
const NOT_UPLOADS: [&str; 2] = ["text.html", "link.html"];
/// A number below this is more likely the number of a group than the id of a user.
const GROUP_NUMBERS_END: u64 = 100;

/// The label of each name that Canvas could have written.
///
/// The names are read together, because one name can have two meanings. In `team_1_105_9005_a.py`
/// the user is 105, but in `doe_105_9005_1_a.py` the student's own file name starts with a number.
pub fn labels(names: &[&str]) -> Vec<Option<Label>> {
    let has_a_name = |name: &&str| anonymous(name).is_none() && !meanings(name).is_empty();
    if !names.iter().any(has_a_name) {
        return names.iter().map(|name| anonymous(name)).collect();
    }
    let all: Vec<Vec<Label>> = names.iter().map(|name| meanings(name)).collect();
    let choose = |meanings: &Vec<Label>| match &meanings[..] {
        [user, group] if is_a_group(user, group, &all) => Some(group.clone()),
        _ => meanings.first().cloned(),
    };
    all.iter().map(choose).collect()
}

fn anonymous(name: &str) -> Option<Label> {
    let after_late = name.strip_prefix("LATE_");
    let parts: Vec<&str> = after_late.unwrap_or(name).split('_').collect();
    let [ANONYMOUS, id, rest @ ..] = &parts[..] else {
        return None;
    };
    // A student can be called Anon, too.
    if *id == "LATE" {
        return None;
    }
    label_of(ANONYMOUS.into(), id, after_late.is_some(), rest)
}

/// No meaning, one meaning, or two. In the second, one more number belongs to the name.
fn meanings(name: &str) -> Vec<Label> {
    let parts: Vec<&str> = name.split('_').collect();
    let with_id_at = |at: usize| {
        let id = parts.get(at).filter(|id| is_a_number(id))?;
        let is_late = at > 1 && parts[at - 1].eq_ignore_ascii_case("late");
        let student = parts[..at - usize::from(is_late)].join("_");
        label_of(student, id, is_late, &parts[at + 1..])
    };
    let Some((at, first)) = (1..parts.len()).find_map(|at| Some((at, with_id_at(at)?))) else {
        return Vec::new();
    };
    let second = with_id_at(at + 1).filter(|_| !first.is_late);
    [first].into_iter().chain(second).collect()
}

/// `rest` is the parts of the name that come after the user's id.
fn label_of(student: String, id: &str, is_late: bool, rest: &[&str]) -> Option<Label> {
    let (file_id, file) = match rest {
        [page] if NOT_UPLOADS.contains(page) => (None, page.to_string()),
        [file_id, file @ ..] if !file.is_empty() => (Some(file_id.parse().ok()?), file.join("_")),
        _ => return None,
    };
    Some(Label {
        student,
        id: id.into(),
        file,
        file_id,
        is_late,
    })
}

/// Whether `group` is the better meaning of a name. `class` has the meanings of every name.
fn is_a_group(user: &Label, group: &Label, class: &[Vec<Label>]) -> bool {
    // The ids in one class are of about the same size. So look at the names with one meaning.
    let certain = class.iter().filter(|meanings| meanings.len() == 1);
    let distance_from_class = |label: &Label| {
        let distances = certain.clone().map(|other| distance(label, &other[0]));
        distances.min_by(f64::total_cmp)
    };
    if let (Some(as_user), Some(as_group)) = (distance_from_class(user), distance_from_class(group))
    {
        return as_group < as_user;
    }
    let others = || class.iter().filter_map(|meanings| meanings.first());
    let all_share_the_name = others().all(|other| other.student == user.student)
        && others().any(|other| other.id != user.id);
    let is_small = user.id.parse().is_ok_and(|id: u64| id < GROUP_NUMBERS_END);
    // A site has more files than users.
    let ids_fit = group.file_id.is_none() || group.file_id > user.file_id;
    (is_small || all_share_the_name) && ids_fit
}

/// About how many digits longer or shorter the ids of one label are than those of another.
fn distance(one: &Label, other: &Label) -> f64 {
    let between = |a: Option<u64>, b: Option<u64>| match (a, b) {
        (Some(a), Some(b)) => ((a as f64 + 1.0) / (b as f64 + 1.0)).log10().abs(),
        _ => 0.0,
    };
    between(one.id.parse().ok(), other.id.parse().ok()) + between(one.file_id, other.file_id)
}

/// Whether Canvas writes a student's name in this way: lower-case letters, digits and `_`.
pub fn could_write(student: &str) -> bool {
    let is_removed = |c: char| c.is_ascii() && !c.is_ascii_alphanumeric() && c != '_';
    !student.contains(is_removed) && student == student.to_lowercase()
}

/// Whether a label has a part that only Canvas adds, and that no teacher would ask for.
pub fn is_unmistakable(label: &Label) -> bool {
    let has_a_uuid = without_uuid(split_extension(&label.file).0).is_some();
    label.is_late || label.file_id.is_none() || label.student == ANONYMOUS || has_a_uuid
}

/// When a student uploads `main.py` again, Canvas calls it `main-1.py`, and after some more times
/// `main-` and a UUID. For such a name, this gives `main.py`.
pub fn first_name_of(file: &str) -> Option<String> {
    let (stem, extension) = split_extension(file);
    let without_number = || {
        let (first, number) = stem.rsplit_once('-')?;
        number.parse::<u8>().is_ok().then_some(first)
    };
    let first = without_uuid(stem).or_else(without_number)?;
    (!first.is_empty()).then(|| format!("{first}{extension}"))
}

fn split_extension(file: &str) -> (&str, &str) {
    file.split_at(file.rfind('.').unwrap_or(file.len()))
}

/// A UUID is five groups of hexadecimal digits, with 8, 4, 4, 4 and 12 digits.
fn without_uuid(stem: &str) -> Option<&str> {
    [12, 4, 4, 4, 8].into_iter().try_fold(stem, |rest, digits| {
        let (before, group) = rest.rsplit_once('-')?;
        let is_hexadecimal = group.bytes().all(|byte| byte.is_ascii_hexdigit());
        (group.len() == digits && is_hexadecimal).then_some(before)
    })
}
