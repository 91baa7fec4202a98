//! Asks for a password without showing it. `std` cannot change a terminal's settings, so this runs
//! the Unix program `stty`, which can.

use std::process::{Command, Stdio};

use crate::console::{Console, InputMode};
use crate::error::Stop;

pub fn ask(console: &mut Console<'_>) -> Result<String, Stop> {
    if !console.has_keyboard {
        return console.ask("Password?", InputMode::Secret);
    }
    match HiddenTyping::start() {
        // The typing is hidden only while the `HiddenTyping` value exists. The variable `_hidden`
        // owns that value until the answer has been read.
        Some(_hidden) => console.ask("Password?", InputMode::Hidden),
        None => {
            console.say("What you type will be visible.");
            console.ask("Password?", InputMode::Secret)
        }
    }
}

/// The terminal hides what the player types while this value exists. Rust calls `drop` when the
/// value's block ends, even after an error. So the terminal's old settings are always restored.
struct HiddenTyping {
    old_settings: String,
}

impl HiddenTyping {
    fn start() -> Option<HiddenTyping> {
        let hidden = HiddenTyping {
            old_settings: stty(&["-g"])?,
        };
        // `-echo` hides the typing. Ctrl-C would normally end the program without calling `drop`,
        // and the typing would stay hidden. So `-isig` makes Ctrl-C an ordinary key, and `eol ^C`
        // makes that key end the line, as Enter does. The console then reads the key, and returns
        // an error.
        stty(&["-echo", "-isig", "eol", "^C"])?;
        Some(hidden)
    }
}

impl Drop for HiddenTyping {
    fn drop(&mut self) {
        stty(&[self.old_settings.trim()]);
    }
}

/// Runs the program `stty`, and returns its output. Returns `None` if `stty` is missing or fails.
fn stty(args: &[&str]) -> Option<String> {
    if !cfg!(unix) {
        return None;
    }
    let mut command = Command::new("stty");
    let output = command.args(args).stdin(Stdio::inherit()).output().ok()?;
    if !output.status.success() {
        return None;
    }
    String::from_utf8(output.stdout).ok()
}
