//! `kata bundle` joins a program's source files into one file, a *bundle*. It ends that file with a
//! special comment, the *signature*. So we can recognise a bundle among the student's source files,
//! whatever its name is.
//!
//! The signature is on the last line, because a script may need its first line for
//! `#!/usr/bin/env python3`.

const SIGNATURE: &str = " Made by `kata bundle`.";

/// Adds the comment [`SIGNATURE`] as the last line of `code`, and removes any older copy of that
/// comment. `comment` is the text that starts a comment in the code's language, such as `//`.
pub fn sign(code: &str, comment: &str) -> String {
    let lines = code.split_inclusive('\n').filter(|it| !is_signature(it));
    format!("{}{comment}{SIGNATURE}\n", String::from_iter(lines))
}

pub fn is_a_bundle(code: &str) -> bool {
    code.lines().any(is_signature)
}

fn is_signature(line: &str) -> bool {
    line.trim_end().trim_start_matches(['/', '#']) == SIGNATURE
}
