//! Stops a save after each of its steps, as a crash would, and opens what is left.

use super::*;
use crate::owca::store::folder;

/// Worlds of different numbers differ in all six files, so that any mix of two shows.
fn world(n: u64) -> Contents {
    let text = |name| format!("{name} of world {n}").into_bytes();
    let names = files::ALL.iter().map(|file| file.name);
    names.map(|name| (name, text(name))).collect()
}

/// The number of the world in a folder, or `None` if there is no folder.
fn opens_as(folder: &Path) -> Option<u64> {
    let found = folder.exists().then(|| folder::read(folder).unwrap())?;
    Some(
        (1..=3)
            .find(|n| world(*n) == found)
            .expect("a mix of two worlds"),
    )
}

/// Saves world `n`, but dies in the middle of step number `stop`. Tells whether it got through.
fn save_until(n: u64, folder: &Path, stop: usize) -> bool {
    let before = opens_as(folder);
    let plan = Plan::new(&world(n), folder);
    let mut steps = plan.up_to_commit.iter().chain(&plan.after_commit);
    steps.by_ref().take(stop).for_each(run_without_waiting);
    let cut_short = steps.next();
    if let Some(Step::Write(path, text)) = cut_short {
        fs::write(path, &text[..text.len() / 2]).unwrap();
    }
    let committed = stop >= plan.up_to_commit.len();
    assert_eq!(
        opens_as(folder),
        if committed { Some(n) } else { before },
        "stopped at step {stop}"
    );
    cut_short.is_none()
}

/// Waiting for the disk matters in a power cut, not a crash, and would make these tests slow.
fn run_without_waiting(step: &Step) {
    match step {
        Step::Write(path, text) => fs::write(path, text).unwrap(),
        Step::Sync(_) => {}
        _ => step.run().unwrap(),
    }
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect()
}

/// Stops one save at step `first`, and the next one, which starts from what is left, at every third
/// step. Neighbouring values of `first` take turns at those. Tells whether the first got through.
fn crash_twice(has_old_save: bool, first: usize) -> bool {
    let mut second = first % 3;
    loop {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("data/mine");
        if has_old_save {
            save_until(1, &folder, usize::MAX);
        }
        let first_got_through = save_until(2, &folder, first);
        if save_until(3, &folder, second) {
            assert_eq!(
                names_in(&folder).len(),
                6,
                "a whole save leaves nothing else"
            );
            assert_eq!(names_in(&root.path().join("data")), ["mine"]);
            return first_got_through;
        }
        second += 3;
    }
}

/// Two threads share the steps at which the first save stops: one the even, one the odd.
fn crash_everywhere(has_old_save: bool) {
    std::thread::scope(|scope| {
        for start in [0, 1] {
            scope.spawn(move || {
                (start..)
                    .step_by(2)
                    .find(|first| crash_twice(has_old_save, *first))
            });
        }
    });
}

#[test]
fn a_replaced_save_is_all_old_or_all_new_after_one_crash_or_two() {
    crash_everywhere(true);
}

#[test]
fn a_new_save_is_absent_or_whole_after_one_crash_or_two() {
    crash_everywhere(false);
}

#[test]
fn a_file_too_large_to_open_again_is_not_written() {
    let largest = 256 << 20;
    assert!(files::check_size(largest).is_ok());
    let root = tempfile::tempdir().unwrap();
    let text = vec![0; largest as usize + 1];
    assert!(Step::Write(root.path().join("big.csv"), text)
        .run()
        .is_err());
    assert!(names_in(root.path()).is_empty());
}
