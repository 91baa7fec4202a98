//! Asks for a password without showing it. `std` cannot change a terminal's settings, so this runs
//! the Unix program `stty`, which can.

use std::process::{Command, Stdio};

use crate::console::{Console, Typing};
use crate::error::Stop;

pub fn ask(console: &mut Console<'_>) -> Result<String, Stop> {
    if !console.keyboard {
        return console.ask("Password?", Typing::Secret);
    }
    match HiddenTyping::start() {
        // `_hidden` lives until the answer has been read. A bare `_` would not keep it.
        Some(_hidden) => console.ask("Password?", Typing::Hidden),
        None => {
            console.say("What you type will be visible.");
            console.ask("Password?", Typing::Secret)
        }
    }
}

/// Typing stays hidden for as long as this exists. Rust calls `drop` when it goes out of scope,
/// whichever way that happens, so the terminal is always put back.
struct HiddenTyping {
    old_settings: String,
}

impl HiddenTyping {
    fn start() -> Option<HiddenTyping> {
        let hidden = HiddenTyping {
            old_settings: stty(&["-g"])?,
        };
        // Ctrl-C would end the program at once, without any `drop`. So `-isig` makes it an ordinary
        // key, and `eol` makes that key end the line. The console then sees it, and stops.
        stty(&["-echo", "-isig", "eol", "^C"])?;
        Some(hidden)
    }
}

impl Drop for HiddenTyping {
    fn drop(&mut self) {
        stty(&[self.old_settings.trim()]);
    }
}

/// Gives what `stty` printed, or `None` if it is missing or fails.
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
