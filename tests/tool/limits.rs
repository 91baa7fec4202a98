//! Solutions that never end, flood, eat memory or leave children. Left alone, each would run for a
//! minute or more.

use super::*;

const JUDGE: &str = "judge priest --cases mine actor.exe --json";

#[test]
fn there_is_a_time_limit_by_default_and_json_calls_it_tle() {
    let run = kata(stage(&["sleep"]).path(), JUDGE).code(1);
    assert_eq!(verdicts(&run), "TLE");
    assert!(json(&run)["cases"][0]["time_ms"].as_u64().unwrap() >= 5000);
}

#[test]
fn reading_for_ever_is_tle() {
    let run = kata(
        stage(&["read-for-ever"]).path(),
        &format!("{JUDGE} --time-limit 0.1"),
    );
    assert_eq!(verdicts(&run), "TLE");
}

#[test]
fn printing_without_end_is_ole() {
    assert_eq!(
        verdicts(&kata(stage(&["flood", "flood-stderr"]).path(), JUDGE)),
        "OLE OLE"
    );
}

#[test]
fn never_reading_a_large_input_is_no_fault() {
    let folder = stage(&[&"x".repeat(1 << 20)]);
    write_files(folder.path(), [("mine/1.args", "right")]);
    assert_eq!(verdicts(&kata(folder.path(), JUDGE)), "AC");
}

#[cfg(target_os = "linux")]
mod linux {
    use std::process::Stdio;

    use super::*;
    use crate::support::{numbers, program_path};

    #[test]
    fn eating_memory_is_mle_even_in_a_child_or_for_a_moment() {
        let folder = stage(&["eat", "eat-in-a-child", "hold 21", "hold 10"]);
        assert_eq!(
            verdicts(&kata(folder.path(), &format!("{JUDGE} --memory-limit 20"))),
            "MLE MLE MLE AC"
        );
    }

    #[test]
    fn the_peak_is_the_solutions_and_not_the_tools() {
        // Comparing with this answer raises the tool's own peak before the second case.
        let folder = stage(&["hold 30", "right"]);
        write_files(
            folder.path(),
            [("mine/1.ans", format!("ok{}", " ".repeat(40 << 20)))],
        );
        let report = json(&kata(folder.path(), &format!("{JUDGE} --jobs 1")).success());
        let mib = |case: usize| {
            report["cases"][case]["memory_kib"]
                .as_u64()
                .map(|kib| kib / 1024)
        };
        assert!(
            (30..36).contains(&mib(0).unwrap()) && mib(1) < Some(6),
            "{report}"
        );
    }

    /// The stage for a solution that lists its processes in the file `pids`.
    fn stage_with_children(part: &str) -> TempDir {
        let folder = stage(&[""]);
        write_files(
            folder.path(),
            [(
                "mine/1.in",
                format!("{part} {}", folder.path().join("pids").display()),
            )],
        );
        folder
    }

    fn assert_no_process_is_left(folder: &Path) {
        let pids = numbers(&fs::read_to_string(folder.join("pids")).unwrap());
        assert_eq!(pids.len(), 3);
        assert_eq!(
            pids.iter()
                .find(|pid| Path::new(&format!("/proc/{pid}")).exists()),
            None
        );
    }

    #[test]
    fn children_that_hold_stdout_do_not_spoil_a_right_answer_and_are_ended() {
        let folder = stage_with_children("leave-children");
        assert_eq!(verdicts(&kata(folder.path(), JUDGE)), "AC");
        assert_no_process_is_left(folder.path());
    }

    #[test]
    fn children_end_on_ctrl_c_and_nothing_temporary_is_left() {
        let (folder, temporary) = (
            stage_with_children("leave-children-and-sleep"),
            tempfile::tempdir().unwrap(),
        );
        let mut command = Command::new(program_path("kata"));
        command
            .args(JUDGE.split(' '))
            .args(["--time-limit", "60"])
            .current_dir(folder.path());
        let mut tool = command
            .env("TMPDIR", temporary.path())
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        while !fs::read(folder.path().join("pids")).is_ok_and(|list| list.ends_with(b"\n")) {
            assert_eq!(tool.try_wait().unwrap(), None);
            std::thread::sleep(std::time::Duration::from_millis(5));
        }

        Command::new("sh")
            .args(["-c", &format!("kill -INT {}", tool.id())])
            .status()
            .unwrap();
        assert_eq!(tool.wait().unwrap().code(), Some(130));
        assert_no_process_is_left(folder.path());
        assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 0);
    }
}
