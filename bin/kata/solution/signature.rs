//! Every bundle ends with a comment that says who made it. With that comment, the tool can tell an
//! earlier bundle from the student's sources, whatever the file is called.
//!
//! The comment comes last, because a script's first line may have to be `#!/usr/bin/env python3`.

const SIGNATURE: &str = " Made by `kata bundle`.";

/// Ends some code with the signature. `comment` is what starts a comment in its language.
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
