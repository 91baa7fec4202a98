//! `kata watch`, through a pipe.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use super::*;

struct Watch {
    tool: Child,
    lines: Receiver<String>,
}

impl Watch {
    fn sees(&self, words: &str) {
        let mut lines =
            std::iter::from_fn(|| self.lines.recv_timeout(Duration::from_secs(90)).ok());
        assert!(lines.any(|line| line.contains(words)), "no {words}");
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        // Where it can, it gets the chance to tidy up.
        if Command::new("kill")
            .arg(self.tool.id().to_string())
            .status()
            .is_err()
        {
            let _ = self.tool.kill();
        }
        let _ = self.tool.wait();
    }
}

#[test]
fn it_survives_a_rename_a_compile_error_and_an_endless_loop() {
    let folder = stage(&[""]);
    let save = |body: &str| {
        write_files(
            folder.path(),
            [("hw/.say.rs.tmp", format!("pub fn it() {{ {body} }}"))],
        );
        fs::rename(
            folder.path().join("hw/.say.rs.tmp"),
            folder.path().join("hw/say.rs"),
        )
        .unwrap();
    };
    write_files(
        folder.path(),
        [("hw/main.rs", "mod say; fn main() { say::it() }")],
    );
    save("println!(\"first\")");
    let mut command = tool(folder.path());
    command.args([
        "watch",
        "priest",
        "--cases=mine",
        "--time-limit=1000",
        "hw/main.rs",
    ]);
    let mut tool = command.stdout(Stdio::piped()).spawn().unwrap();
    let (show, lines) = mpsc::channel();
    let mut screen = BufReader::new(tool.stdout.take().unwrap()).lines();
    std::thread::spawn(move || screen.try_for_each(|line| show.send(line.unwrap())));
    let watch = Watch { tool, lines };

    watch.sees("| first");
    save("oops");
    watch.sees("does not compile");
    // Only a cancelled run can end before its time limit.
    let started = folder.path().join("started");
    save(&format!(
        "std::fs::write({started:?}, \"\").unwrap(); loop {{ std::thread::park() }}"
    ));
    assert!((0..9000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        started.exists()
    }));
    save("println!(\"ok\")");
    watch.sees("1 of 1 cases passed");
    fs::remove_file(folder.path().join("hw/main.rs")).unwrap();
    watch.sees("there is no file");
    write_files(
        folder.path(),
        [("hw/main.rs", "fn main() { println!(\"back\") }")],
    );
    watch.sees("| back");
}
