//! Every bundle ends with a comment that says that `kata bundle` made it. With that comment, the
//! tool can recognise an earlier bundle among the student's sources, whatever the file is called.
//!
//! The comment comes last, because a script's first line may have to be `#!/usr/bin/env python3`.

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
