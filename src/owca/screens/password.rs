//! Asks for a password without showing it. `std` cannot set up a terminal, but `stty` can.

use std::process::{Command, Stdio};

use crate::console::{Console, Stop, Typing};

pub(super) fn ask(console: &mut Console<'_>) -> Result<String, Stop> {
    let hidden = if console.keyboard {
        Hidden::start()
    } else {
        None
    };
    if console.keyboard && hidden.is_none() {
        console.say("What you type will be visible.");
    }
    console.ask(
        "Password?",
        if hidden.is_some() {
            Typing::Hidden
        } else {
            Typing::Secret
        },
    )
}

/// Typing stays hidden until this is dropped, whichever way the function that holds it returns.
struct Hidden {
    old_settings: String,
}

impl Hidden {
    fn start() -> Option<Hidden> {
        let hidden = Hidden {
            old_settings: stty(&["-g"])?,
        };
        // A real Ctrl-C would end the program with typing still hidden. So have it end the line.
        stty(&["-echo", "-isig", "eol", "^C"])?;
        Some(hidden)
    }
}

impl Drop for Hidden {
    fn drop(&mut self) {
        stty(&[self.old_settings.trim()]);
    }
}

/// Gives what `stty` printed, or `None` if it is missing or fails.
fn stty(args: &[&str]) -> Option<String> {
    if !cfg!(unix) {
        return None;
    }
    let output = Command::new("stty")
        .args(args)
        .stdin(Stdio::inherit())
        .output()
        .ok()?;
    output
        .status
        .success()
        .then(|| String::from_utf8_lossy(&output.stdout).into_owned())
}
