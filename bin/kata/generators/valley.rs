//! Inputs for valley: one or more whole games, by a human who is anything from timid to reckless.

use std::path::Path;

use anyhow::Result;
use game_katas::valley;

use super::{bot, Choices, Played};

pub fn generate(choices: &mut Choices, seed: i64, _folder: &Path) -> Result<Played> {
    let boldness = 1 + choices.below(8);
    let answer = |question: &str| {
        let options = if question.starts_with("Roll") {
            1 + boldness
        } else {
            2
        };
        if choices.below(options) > 0 {
            "y"
        } else {
            "n"
        }
    };
    bot::play(seed, answer, |console, args| {
        valley::run(console, valley::Options::parse(args, None)?)
    })
}
