//! Stops a save after each of its steps and opens what is left. The game may have crashed there, or
//! may only be slow, and wake up after another game has broken its lock.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use super::*;
use crate::owca::store::opening::folder;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Start {
    Absent,
    Plain,
    #[cfg(unix)]
    Linked,
}

const STARTS: &[Start] = &[
    Start::Absent,
    Start::Plain,
    #[cfg(unix)]
    Start::Linked,
];

/// Worlds of different numbers differ in all six files, so that any mix of two shows.
fn world(n: u64) -> Contents {
    let text = |name| format!("{name} of world {n}").into_bytes();
    let names = files::ALL.iter().map(|file| file.name);
    names.map(|name| (name, text(name))).collect()
}

/// The number of the world in a folder, or `None` if there is no folder.
fn opens_as(folder: &Path) -> Option<u64> {
    if !folder.exists() {
        return None;
    }
    let found = folder::read(folder).unwrap().contents;
    let number = (1..=3).find(|n| world(*n) == found);
    Some(number.expect("a mix of two worlds"))
}

/// Gives the save's folder. It holds world 1, if any.
fn set_up(root: &Path, start: Start) -> PathBuf {
    let folder = root.join("data/mine");
    fs::create_dir(root.join("elsewhere")).unwrap();
    if start != Start::Absent {
        fs::create_dir_all(&folder).unwrap();
        for (name, bytes) in world(1) {
            fs::write(folder.join(name), bytes).unwrap();
        }
    }
    #[cfg(unix)]
    if start == Start::Linked {
        let (link, real) = (folder.join("user.csv"), root.join("elsewhere/people.csv"));
        fs::rename(&link, &real).unwrap();
        std::os::unix::fs::symlink(real, link).unwrap();
    }
    folder
}

/// A game in the middle of a save.
struct Saver<'a> {
    lock: Lock,
    steps: Vec<DiskStep<'a>>,
    steps_to_commit: usize,
}

impl<'a> Saver<'a> {
    /// Breaks any other lock at once.
    fn start(contents: &'a Contents, folder: &Path) -> Saver<'a> {
        let lock = Lock::take(folder, Duration::ZERO).unwrap();
        let plan = Plan::new(contents, folder, &lock).unwrap();
        let mut steps = plan.draft;
        steps.extend(plan.commit);
        let steps_to_commit = steps.len();
        steps.extend(plan.clean_up);
        Saver {
            lock,
            steps,
            steps_to_commit,
        }
    }
}

/// Waiting for the disk matters in a power cut, not a crash, and would make these tests slow.
fn run(steps: &[DiskStep<'_>]) -> io::Result<()> {
    steps.iter().try_for_each(|step| match step {
        DiskStep::Write(path, bytes, _) => fs::write(path, bytes),
        DiskStep::Copy(from, to) => fs::copy(from, to).map(|_| ()),
        DiskStep::Sync(_) => Ok(()),
        _ => step.run(),
    })
}

fn count_in(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

/// Saves world `n`, but dies in the middle of step number `stop`. Tells whether it got through.
fn save_until(n: u64, folder: &Path, stop: usize) -> bool {
    let (before, contents) = (opens_as(folder), world(n));
    let saver = Saver::start(&contents, folder);
    let (done, left) = saver.steps.split_at(stop.min(saver.steps.len()));
    run(done).unwrap();
    if let Some(DiskStep::Write(path, bytes, _)) = left.first() {
        fs::write(path, &bytes[..bytes.len() / 2]).unwrap();
    }
    let committed = stop >= saver.steps_to_commit;
    let expected = if committed { Some(n) } else { before };
    assert_eq!(opens_as(folder), expected, "stopped at step {stop}");
    if !left.is_empty() {
        // A game that is killed does not get to drop its lock.
        std::mem::forget(saver.lock);
    }
    left.is_empty()
}

/// Calls `trial` with each start, each step of a first save, and every third step of a second one.
/// Neighbouring first steps take turns at those. `trial` tells which of the two got through.
fn at_every_pair_of_steps(trial: fn(&Path, usize, usize) -> (bool, bool)) {
    let all_pairs = |start| {
        let (mut first, mut second) = (0, 0);
        loop {
            let root = tempfile::tempdir().unwrap();
            match trial(&set_up(root.path(), start), first, second) {
                (true, true) => return assert!(first > 8, "a save has more steps than that"),
                (false, true) => (first, second) = (first + 1, first % 3),
                (_, false) => second += 3,
            }
        }
    };
    std::thread::scope(|scope| {
        for &start in STARTS {
            scope.spawn(move || all_pairs(start));
        }
    });
}

#[test]
fn a_save_is_all_old_or_all_new_after_one_crash_or_two_and_the_next_one_tidies_up() {
    at_every_pair_of_steps(|folder, first, second| {
        let got_through = (save_until(2, folder, first), save_until(3, folder, second));
        if got_through.1 {
            let links = usize::from(folder.join("user.csv").is_symlink());
            assert_eq!(count_in(folder), 6);
            assert_eq!(count_in(&folder.join("..")), 1);
            assert_eq!(count_in(&folder.join("../../elsewhere")), links);
        }
        got_through
    });
}

#[test]
fn a_slow_game_whose_lock_was_broken_spoils_nothing_when_it_wakes() {
    at_every_pair_of_steps(|folder, first, second| {
        let (slow_world, quick_world) = (world(2), world(3));
        let slow = Saver::start(&slow_world, folder);
        let (slow_start, slow_rest) = slow.steps.split_at(first);
        run(slow_start).unwrap();

        let quick = Saver::start(&quick_world, folder);
        let (quick_start, quick_rest) = quick.steps.split_at(second.min(quick.steps.len()));
        run(quick_start).unwrap();

        let before_waking = opens_as(folder);
        let woke = run(slow_rest);
        assert!(woke.is_err() || first >= slow.steps_to_commit);
        drop(slow.lock);
        assert_eq!(opens_as(folder), before_waking, "{first}, {second}");

        run(quick_rest).unwrap();
        assert_eq!(opens_as(folder), Some(3), "{first}, {second}");
        (slow_rest.is_empty(), quick_rest.is_empty())
    });
}

#[test]
fn a_draft_whose_name_has_no_random_part_is_removed() {
    let root = tempfile::tempdir().unwrap();
    let folder = set_up(root.path(), Start::Plain);
    fs::create_dir(folder.join(".writing")).unwrap();
    fs::write(folder.join(".writing/user.csv"), "half a fi").unwrap();
    assert!(save_until(2, &folder, usize::MAX));
    assert_eq!(count_in(&folder), 6);
}

#[test]
fn a_file_too_large_to_open_again_is_not_written() {
    let largest = 256 << 20;
    assert!(files::check_size(largest).is_ok());
    let root = tempfile::tempdir().unwrap();
    let bytes = vec![0; largest as usize + 1];
    let step = DiskStep::Write(root.path().join("big.csv"), &bytes, None);
    assert!(step.run().is_err());
    assert_eq!(count_in(root.path()), 0);
}
