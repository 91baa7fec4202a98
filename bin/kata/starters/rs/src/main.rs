//! A solution to {{kata}}. `kata show {{kata}} 1` gives the first step, and `kata watch` checks it.
// {{if valley}}
//! The last step is a strategy of your own: `kata duel valley` rates it.
// {{end}}

use std::env;
use std::io::{self, BufRead, Write};

// {{if world}}
/// Each file's name and then its rows, with a blank line between files.
const BUILT_IN_WORLD: &str = "\
{{world:|}}
";

// {{end}}
/// Graders pass no arguments, so `kata bundle --seed N` puts N here.
const DEFAULT_SEED: i64 = 0;

/// The number after `--seed`.
fn read_seed() -> i64 {
    match env::args().skip_while(|arg| arg != "--seed").nth(1) {
        Some(seed) => seed.parse().expect("the seed is a whole number"),
        None => DEFAULT_SEED,
    }
}

/// The next line without the spaces around it, or `None` at the end of the input.
fn read_line() -> Option<String> {
    let mut bytes = Vec::new();
    let read = io::stdin().lock().read_until(b'\n', &mut bytes);
    match read.expect("the input can be read") {
        0 => None,
        _ => Some(String::from_utf8_lossy(&bytes).trim().to_string()),
    }
}

fn ask(question: &str) -> Option<String> {
    println!("{question}");
    // Without the flush, a program at the other end of a pipe might never see the question.
    io::stdout().flush().expect("the output can be written");
    read_line()
}

fn main() {
    // This only shows the helpers at work. Replace it with your solution.
    // {{if priest}}
    // priest has no seed and asks no questions, so it needs only `read_line`.
    // {{end}}
    println!("The seed is {}.", read_seed());
    // {{if world}}
    println!("The built-in world has {} bytes.", BUILT_IN_WORLD.len());
    // {{end}}
    while let Some(answer) = ask("Your answer?") {
        println!("You typed {answer}.");
    }
}
