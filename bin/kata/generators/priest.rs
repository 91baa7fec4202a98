//! Inputs for priest.

use anyhow::{ensure, Result};

use super::choices::Choices;
use super::played::Played;
use super::scope::Scope;

pub fn generate(choices: &mut Choices, scope: &Scope, _seed: i64) -> Result<Played> {
    let mut known = vec!["AreaHeal", "Angelus", "DivineShield"];
    // AreaHeal is allowed in later steps too. During its turn the arrow rain hurts the party, so
    // that the next skill meets a party that has lost HP.
    known.retain(|skill| scope.may_use(skill, &["AreaHeal"]));
    ensure!(!known.is_empty(), "priest needs a step that adds a skill");

    let vits = choices.list(9, |choices| (1 + choices.below(99)).to_string());
    let strongest = if scope.is_focus("DivineShield") {
        // The attack must be weak, because the shield's effect is visible only while the priest
        // still has HP.
        100
    } else {
        // The attacks range from so weak that DEF stops them, to so strong that everybody falls to
        // 0 HP.
        choices.pick(&[40, 300, 300, 1500, 1_000_000_000])
    };
    let atk = 1 + choices.below(strongest);
    let mut skills = choices.list(9 - scope.focus.len(), |choices| choices.pick(&known));
    for skill in &scope.focus {
        let turn = choices.below(skills.len() as u32 + 1);
        skills.insert(turn as usize, skill);
    }

    let party = format!("{}\n{}\n", vits.len(), vits.join(" "));
    let input = format!("{party}{atk}\n{}\n{}\n", skills.len(), skills.join("\n"));
    let mut output = Vec::new();
    game_katas::priest::run(input.as_bytes(), &mut output)?;
    Ok(Played {
        input,
        output,
        ..Played::default()
    })
}
