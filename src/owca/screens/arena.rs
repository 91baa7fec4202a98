//! The arena (F09).

use super::fight::{self, Fight, Outcome};
use super::{show, Game, Screen};
use crate::console::Style;
use crate::owca::rules::arena::{self, Record, STAGES};
use crate::owca::rules::{Fighter, Monster, UserId};

pub(super) fn enter(game: &mut Game<'_>, agent: UserId) -> Screen {
    let mine = fight::choose_monster(game, agent)?;
    let prizes: Vec<String> = (1..=STAGES)
        .map(|cleared| arena::prize(cleared).to_string())
        .collect();
    game.console.say(format!(
        "Clearing 1-{STAGES} stages wins one prize: {} OC.",
        prizes.join(", ")
    ));

    let mut record = Record::default();
    let ending = fight_stages(game, agent, &mine, &mut record);
    // Paid even if the input ended, so that a slip onto Ctrl-D does not cost the stages won.
    let prize = arena::prize(record.cleared);
    game.world.earn(agent, prize);
    ending?;

    game.console.say("");
    game.console.say_in(Style::Bold, "The arena is over.");
    game.console.say(format!("  Prize:          {prize} OC"));
    game.console
        .say(format!("  Stages cleared: {} of {STAGES}", record.cleared));
    game.console
        .say(format!("  Damage dealt:   {}", record.damage_dealt));
    game.console
        .say(format!("  Damage taken:   {}", record.damage_taken));
    Ok(())
}

fn fight_stages(game: &mut Game<'_>, agent: UserId, mine: &Monster, record: &mut Record) -> Screen {
    for stage in 1..=STAGES {
        let enemy = game.world.random_species(&mut game.rng)?.at_level(stage);
        game.console.say("");
        game.console
            .say_in(Style::Bold, format!("Stage {stage} of {STAGES}"));
        show::card(&mut game.console, &enemy);
        let mut fight = Fight {
            agent,
            mine: Fighter::new(mine.clone()),
            enemy: Fighter::new(enemy),
            in_arena: true,
        };
        let outcome = fight.play(game)?;
        record.add_stage(&fight.mine, &fight.enemy);
        if outcome != Outcome::Won {
            break;
        }
    }
    Ok(())
}
