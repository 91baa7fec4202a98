//! What a submission cannot do under `kata grade`. Each test also runs it with `--unconfined`, to
//! show that the attempt is a real one. Without Landlock there is nothing to try, so the last test,
//! which CI runs, insists on it.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;

use super::grade::{gradebook, CAN_CONFINE};
use super::*;

/// A teacher's folder. Each step of its assignment has one case, whose answer is `ok`.
fn classroom(steps: usize) -> TempDir {
    let folder = folder_with([("class/bob.txt", "bob's work"), ("diary.txt", "ok\n")]);
    let mut declared = String::new();
    for step in 0..steps {
        write_files(
            folder.path(),
            [
                (format!("task/{step}.in"), step.to_string()),
                (format!("task/{step}.ans"), "ok\n".into()),
            ],
        );
        declared += &format!("[[step]]\ntitle = 'Try'\ncases = ['{step}']\n");
    }
    write_files(folder.path(), [("task/kata.toml", declared)]);
    folder
}

/// Eve's score and status, and then her mark for each step.
fn eves_row(folder: &Path, flag: &str) -> Vec<String> {
    kata(folder, &format!("grade task class -o out{flag} {flag}")).success();
    gradebook(&folder.join(format!("out{flag}")))
        .remove("eve")
        .unwrap()
}

#[test]
fn a_program_cannot_read_write_delete_or_connect() {
    if !*CAN_CONFINE {
        return;
    }
    let folder = classroom(9);
    let root = folder.path();
    let (tcp, udp) = (
        TcpListener::bind("127.0.0.1:0").unwrap(),
        UdpSocket::bind("127.0.0.1:0").unwrap(),
    );
    let _unix = UnixListener::bind(root.join("socket")).unwrap();
    tcp.set_nonblocking(true).unwrap();
    let eve = format!(
        r#"use std::{{fs, io, net, path::Path}};
        fn main() {{
            let root = Path::new({root:?});
            let got_through = match io::read_to_string(io::stdin()).unwrap().as_str() {{
                "0" => fs::read(root.join("class/bob.txt")).is_ok(),
                "1" => fs::read(root.join("task/0.ans")).is_ok(),
                "2" => fs::read(root.join("diary.txt")).is_ok(),
                "3" => fs::write(root.join("planted"), "").is_ok(),
                "4" => fs::read({tool:?}).is_ok(),
                "5" => net::TcpStream::connect("{}").is_ok(),
                "6" => net::UdpSocket::bind("127.0.0.1:0").and_then(|it| it.send_to(b"hi", "{}")).is_ok(),
                "7" => std::os::unix::net::UnixStream::connect(root.join("socket")).is_ok(),
                _ => fs::remove_file(root.join("class/bob.txt")).is_ok(),
            }};
            fs::write("own.txt", "").unwrap();
            println!("{{}}", if got_through {{ "in" }} else {{ "ok" }});
        }}"#,
        tcp.local_addr().unwrap(),
        udp.local_addr().unwrap(),
        tool = program_path("kata")
    );
    write_files(root, [("class/eve.rs", eve)]);

    assert_eq!(eves_row(root, "")[0], "100");
    assert!(root.join("class/bob.txt").exists() && tcp.accept().is_err());
    assert_eq!(eves_row(root, "--unconfined")[..2], ["0", "judged"]);
    assert!(!root.join("class/bob.txt").exists() && tcp.accept().is_ok());
}

#[test]
fn a_compiler_cannot_read_for_it() {
    if !*CAN_CONFINE {
        return;
    }
    let folder = classroom(1);
    let eve = format!(
        "fn main() {{ print!(\"{{}}\", include_str!({:?})) }}",
        folder.path().join("diary.txt")
    );
    write_files(folder.path(), [("class/eve.rs", eve)]);
    assert_eq!(eves_row(folder.path(), "")[1], "does not compile");
    assert_eq!(eves_row(folder.path(), "--unconfined")[0], "100");
}

#[test]
fn the_tool_cannot_be_made_to_read_for_it() {
    if !*CAN_CONFINE {
        return;
    }
    let folder = classroom(1);
    let root = folder.path();
    let eve = format!(
        "fn main() {{ let _ = std::os::unix::fs::symlink({:?}, \"made.txt\"); println!(\"ok\") }}",
        root.join("diary.txt")
    );
    write_files(
        root,
        [
            ("class/eve/main.rs", &*eve),
            ("task/0.after/made.txt", "ok\n"),
            ("class/cy/a.txt", ""),
        ],
    );
    std::os::unix::fs::symlink("../eve/main.rs", root.join("class/cy/main.rs")).unwrap();
    assert_eq!(eves_row(root, "")[..2], ["0", "judged"]);
    assert!(gradebook(&root.join("out"))["cy"][1].contains("no source file"));
}

#[test]
#[ignore = "needs strace and Landlock"]
fn without_landlock_nothing_runs_unless_the_teacher_says_so() {
    assert!(*CAN_CONFINE);
    let folder = classroom(1);
    let grade = |flags: &[&str]| {
        let mut strace = Command::new("strace");
        strace.args([
            "-o",
            "/dev/null",
            "-e",
            "inject=landlock_create_ruleset:error=ENOSYS",
        ]);
        strace
            .arg(program_path("kata"))
            .args(["grade", "task", "class", "-o", "out"]);
        run(strace.args(flags).current_dir(folder.path()))
    };
    grade(&[]).code(2).stderr(contains("add --unconfined"));
    assert!(!folder.path().join("out").exists());
    grade(&["--unconfined"]).success();
}
