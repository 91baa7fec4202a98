//! Inputs for owca: a visit to the built-in world, from the first prompt to `exit`.

use std::collections::VecDeque;
use std::path::Path;

use anyhow::Result;
use game_katas::owca;

use super::{bot, Choices, Played};

/// Part of a question, and the answers to choose from. The first answer leads towards the exit, a
/// repeated one is likelier, and commas join answers that are typed one after the other.
const ANSWERS: [(&str, &str); 21] = [
    (
        "[guest]",
        "exit|login,purry,platypus|login,purry,platypus|login,purry,platypus|login,major,danville|\
        login,major,danville|register,ann,pw|register,b_b,a;b|login,ann,pw|login,purry,wrong|\
        register,no good,pw|help|battle|save",
    ),
    (
        ", admin]",
        "exit|shop|shop|shop|monster|monster|logout|logout|logout|logout|help|save|arena",
    ),
    (
        "Command?",
        "exit|battle|battle|battle|battle|arena|arena|shop|shop|laboratory|laboratory|\
        jackpot|inventory|inventory|logout|help|save|monster",
    ),
    ("Which starter?", "back|1|2|3|1|2|3|4"),
    ("Who fights?", "back|1|1|1|2|3|3|3|4"),
    (
        "Your move?",
        "quit|auto|auto|auto|auto|auto|attack|attack|attack|attack|\
        potion|potion|potion|ball|ball|1|run",
    ),
    ("Which potion?", "back|strength|resilience|healing|1|2|3"),
    ("Details of", "back|1|2|4|7"),
    ("Upgrade which?", "back|1|1|2|3"),
    ("Shop, with", "back|list|buy|buy|buy"),
    ("Shop management?", "back|list|add|add|edit|edit|remove"),
    ("Monster management?", "back|list|add"),
    ("Which kind?", "back|monster|monster|monster|item|item|item"),
    ("Which monster?", "back|1|2|4|6|8|11|12|13"),
    ("Which item?", "back|strength|resilience|healing|ball|1|4"),
    ("Name?", "|Cat|Giant Ant|zapwing"),
    ("blank keeps", "|0|3|250|back"),
    ("Save under", "back||slot1|slot2|no/good"),
    ("Save before", "n|n|n|y|back"),
    ("(y/n)", "n|y|y|y"),
    // Every other question is for a number.
    ("", "back|1|1|2|5|20|45|50|120|0"),
];

pub fn generate(choices: &mut Choices, seed: i64, folder: &Path) -> Result<Played> {
    let mut waiting = VecDeque::new();
    let answer = |question: &str| {
        if waiting.is_empty() {
            let known = ANSWERS.iter().find(|(part, _)| question.contains(part));
            let answers: Vec<&str> = known.map_or("", |known| known.1).split('|').collect();
            waiting.extend(choices.pick(&answers).split(','));
        }
        waiting.pop_front().unwrap_or_default()
    };
    bot::play(seed, answer, |console, args| {
        owca::run(console, owca::Options::parse(args, None)?, folder)
    })
}
