//! `kata run` and `kata judge --keep`.

use super::*;

/// Prints its arguments and its input, and then overflows on line 5 if it has read `255`.
const OVERFLOWS: &str = "fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    println!(\"{:?} {input}\", Vec::from_iter(std::env::args().skip(1)));
    eprintln!(\"{}\", std::fs::read_to_string(\"note.txt\").unwrap().repeat(100));
    println!(\"{}\", input.parse::<u8>().unwrap() + 1);
}";

#[test]
fn run_connects_a_debug_build_to_the_user_or_to_a_case() {
    let folder = stage(&["255", "1"]);
    let files = [
        ("a.rs", OVERFLOWS),
        ("note.txt", "mine\n"),
        ("mine/1.args", "--seed 7"),
        ("mine/1.before/note.txt", "given\n"),
    ];
    write_files(folder.path(), files);

    let mut alone = assert_cmd::Command::from_std(tool(folder.path()));
    alone.args(["run", "priest", "a.rs", "--seed", "-5"]);
    (alone.write_stdin("9").assert().success())
        .stdout("[\"--seed\", \"-5\"] 9\n10\n")
        .stderr(contains("mine\n"));

    kata(folder.path(), "run priest a.rs --cases mine --case 1")
        .code(1)
        .stdout("[\"--seed\", \"7\"] 255\n")
        .stderr(contains("given\n".repeat(100)))
        .stderr(contains("a.rs:5:").and(contains("overflow")));
    refuses(
        folder.path(),
        "run priest a.rs --case nothing",
        "there is no case nothing",
    );
    refuses(
        folder.path(),
        "run priest a.rs --case basic",
        "several cases",
    );
}

/// Presses Ctrl-C when the program has printed something. A terminal sends that signal to the tool
/// and to the program, which are in one process group.
#[cfg(unix)]
fn run_and_press_ctrl_c(file: &str, source: &str) -> Assert {
    use rustix::process::{kill_process_group, Pid, Signal};
    use std::{io::Read, os::unix::process::CommandExt, process::Stdio};
    let folder = folder_with([(file, source)]);
    let mut command = tool(folder.path());
    command.args(["run", "priest", file]);
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut tool = command.process_group(0).spawn().unwrap();
    let _keyboard = tool.stdin.take();
    tool.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    kill_process_group(Pid::from_child(&tool), Signal::INT).unwrap();
    Assert::new(tool.wait_with_output().unwrap())
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python"]
fn ctrl_c_shows_pythons_traceback_and_stops_even_a_program_that_ignores_it() {
    let start = "import signal, time\nsignal.signal(signal.SIGINT, signal.";
    let endless = "\nprint(flush=True); time.sleep(1000)";
    let usual = format!("{start}default_int_handler){endless}");
    run_and_press_ctrl_c("a.py", &usual)
        .code(130)
        .stderr(contains("a.py\", line 3").and(is_match("KeyboardInterrupt\n$").unwrap()));
    run_and_press_ctrl_c("a.py", &format!("{start}SIG_IGN){endless}"))
        .code(130)
        .stderr(contains("killed").not());
}

#[cfg(unix)]
#[test]
fn a_kept_folder_has_both_outputs_and_runs_the_code_as_it_is_now() {
    let folder = stage(&[""]);
    let says = |word: &str| {
        format!(
            "fn main() {{
                println!(\"{word}{{}}\", std::fs::read_to_string(\"data/a\").unwrap());
                std::fs::write(\"data/a\", \"!\").unwrap();
            }}"
        )
    };
    let files = [
        ("my work/main.rs", &*says("no")),
        ("mine/1.before/data/a", ""),
        ("mine/1.after/data/a", "!"),
    ];
    write_files(folder.path(), files);
    let work = folder.path().join("my work");
    kata(&work, "judge ../mine . --keep bug").code(1);
    let kept = |name: &str| fs::read_to_string(work.join("bug").join(name)).unwrap();
    let outputs = ["output.txt", "expected.txt", "output-files/data/a"];
    assert_eq!(outputs.map(kept), ["no\n", "ok\n", "!"]);

    let run_again = || run(Command::new("sh").arg(work.join("bug/run.sh")));
    write_files(
        &work,
        [("main.rs", "fn main() { oops }"), ("bug/data/a", "changed")],
    );
    run_again().code(1).stdout("").stderr(contains("`oops`"));
    write_files(&work, [("main.rs", says("ok"))]);
    run_again().success().stdout("ok\n").stderr("");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs gdb, a JDK, and C and C++ compilers"]
fn the_kept_debugger_script_stops_at_a_line_and_shows_a_variable() {
    let manifest = "[package]\nname = 'hw'\nversion = '0.1.0'\n[profile.dev]\ndebug = false";
    let rust = "fn main() { let mut line = String::new();
        std::io::stdin().read_line(&mut line).unwrap(); let hp: i32 = line.parse().unwrap();
        println!(\"{}\", hp); }";
    let c = "#include <stdio.h>\nint main(void) { int hp; scanf(\"%d\", &hp);\nreturn !hp; }";
    for files in [
        &[("Cargo.toml", manifest), ("src/main.rs", rust)][..],
        &[("main.rs", rust)],
        &[("main.c", c)],
        &[("main.cpp", c)],
    ] {
        let folder = kept(files);
        let main = Path::new(files[files.len() - 1].0).file_name().unwrap();
        let commands = format!("break {}:3\nrun\nprint hp\n", main.to_string_lossy());
        let mut debug = assert_cmd::Command::new("sh");
        debug.arg(folder.path().join("bug/debug.sh"));
        (debug.write_stdin(commands).assert()).stdout(contains("$1 = 1234"));
    }

    let java = "class A { public static void main(String[] args) {
        int hp = new java.util.Scanner(System.in).nextInt();
        System.out.println(hp); } }";
    let folder = kept(&[("A.java", java)]);
    use std::{io::Read, process::Stdio};
    // jdb does not wait for the program, so each command is typed after the answer to the last.
    let mut debug = Command::new("sh");
    debug.arg(folder.path().join("bug/debug.sh"));
    let mut jdb = debug
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut keys, mut screen) = (jdb.stdin.take().unwrap(), jdb.stdout.take().unwrap());
    for (wanted, command) in [
        ("main[1]", "stop at A:3\ncont"),
        ("System.out.println(hp)", "locals"),
        ("hp = 1234", "exit"),
    ] {
        let mut shown = Vec::new();
        while !shown.ends_with(wanted.as_bytes()) {
            let mut byte = [0];
            screen.read_exact(&mut byte).unwrap();
            shown.extend(byte);
        }
        writeln!(keys, "{command}").unwrap();
    }
    jdb.wait().unwrap();
}

/// Keeps, in `bug/`, a failure whose input is `1234`.
#[cfg(target_os = "linux")]
fn kept(files: &[(&str, &str)]) -> TempDir {
    let folder = stage(&["1234"]);
    write_files(&folder.path().join("hw"), files.iter().copied());
    kata(folder.path(), "judge mine hw --keep bug").code(1);
    folder
}
