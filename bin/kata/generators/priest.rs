//! Inputs for priest.

use std::path::Path;

use anyhow::Result;

use super::{Choices, Played};

pub fn generate(choices: &mut Choices, _seed: i64, _folder: &Path) -> Result<Played> {
    let vits = choices.list(9, |choices| (1 + choices.below(99)).to_string());
    // From hits that DEF can stop to hits that take everybody to 0.
    let strongest = choices.pick(&[40, 300, 300, 1500, 1_000_000_000]);
    let atk = 1 + choices.below(strongest);
    let skills = choices.list(9, |choices| {
        choices.pick(&["Angelus", "AreaHeal", "DivineShield"])
    });

    let party = format!("{}\n{}\n", vits.len(), vits.join(" "));
    let input = format!("{party}{atk}\n{}\n{}\n", skills.len(), skills.join("\n"));
    let mut output = Vec::new();
    game_katas::priest::run(input.as_bytes(), &mut output)?;
    Ok(Played {
        args: Vec::new(),
        input,
        output,
    })
}
