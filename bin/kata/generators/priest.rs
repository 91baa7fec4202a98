//! Generates random inputs for priest.

use anyhow::{ensure, Result};

use super::choices::Choices;
use super::played::PlayedGame;
use super::scope::Scope;

pub fn generate(choices: &mut Choices, scope: &Scope, _seed: i64) -> Result<PlayedGame> {
    let mut known = vec!["AreaHeal", "Angelus", "DivineShield"];
    // The input may use AreaHeal even when it tests another skill. During an AreaHeal turn, Arrow
    // Rain hurts the heroes. So the next skill is tested on heroes who have lost HP.
    known.retain(|skill| scope.may_use(skill, &["AreaHeal"]));
    ensure!(!known.is_empty(), "priest needs a step that adds a skill");

    let vits = choices.random_list(9, |choices| (1 + choices.number_below(99)).to_string());
    let strongest = if scope.must_test("DivineShield") {
        // The attack must be weak, because the shield's effect is visible only while the priest
        // still has HP.
        100
    } else {
        // The weakest attacks are stopped by the heroes' defence (DEF). The strongest attacks
        // reduce every hero to 0 HP.
        choices.pick(&[40, 300, 300, 1500, 1_000_000_000])
    };
    let atk = 1 + choices.number_below(strongest);
    let mut skills = choices.random_list(9 - scope.focus.len(), |choices| choices.pick(&known));
    for skill in &scope.focus {
        let turn = choices.number_below(skills.len() as u32 + 1);
        skills.insert(turn as usize, skill);
    }

    let party = format!("{}\n{}\n", vits.len(), vits.join(" "));
    let input = format!("{party}{atk}\n{}\n{}\n", skills.len(), skills.join("\n"));
    let mut output = Vec::new();
    game_katas::priest::run(input.as_bytes(), &mut output)?;
    Ok(PlayedGame {
        input,
        output,
        ..PlayedGame::default()
    })
}
