//! `kata bundle` ends each file that it makes with a special comment, the *signature*. So we can
//! recognise such a file among the student's source files, whatever its name is.
//!
//! The signature is on the last line, because a script may need its first line for
//! `#!/usr/bin/env python3`.

const SIGNATURE: &str = " Made by `kata bundle`.";

/// Adds the signature to the end of some code. `comment` is the text that starts a comment in that
/// language, such as `//`.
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
