//! `owca --story`: five missions from Agent P, and then a fight with Dr. Asep Spakbor.
//!
//! It adds to the game without changing a rule. The prompt gives each command to this module, which
//! runs the command as usual and then checks what the agent has gained.

mod finale;
mod goal;
mod lair;
mod progress;
mod script;

use self::goal::{Goal, Possessions};
use self::script::MISSIONS;
use super::rules::world::UserId;
use super::screens::game::{Game, Visitor};
use super::screens::leave::Leave;
use super::screens::prompt::{self, Command};
use super::screens::{ask, show};
use crate::console::Style;
use crate::error::{Error, Stop};

/// After this many fights for one mission, the mission is complete anyway. So a player with bad
/// luck does not have to fight again and again.
const ENOUGH_FIGHTS: u32 = 3;

pub fn play(mut game: Game<'_>) -> Result<(), Error> {
    script::tell(&mut game, script::OPENING);
    // The fights for the current mission, counted from one command to the next.
    let mut fights = 0;
    // The prompt calls this closure once for each command, and lends it the game.
    prompt::play(game, |game, answer| {
        let wants_mission = ask::keywords(answer) == "mission";
        match game.visitor {
            Visitor::Agent(agent) if wants_mission => mission(game, agent)?,
            Visitor::Agent(agent) => run_and_check_mission(game, agent, answer, &mut fights)?,
            _ if wants_mission => game.say("Missions are for agents. Register, or log in as one."),
            _ => {
                prompt::run_command(game, answer)?;
                // If there is an agent now, they have just registered or logged in.
                if let Visitor::Agent(agent) = game.visitor {
                    fights = 0;
                    progress::warn_of_bad_value(game, agent);
                    brief(game, agent);
                }
            }
        }
        Ok(())
    })
}

/// The game without `--story`. There, `mission` is an unknown command, so a note on stderr tells
/// the player how to get it.
pub fn play_without_missions(game: Game<'_>) -> Result<(), Error> {
    prompt::play(game, |game, answer| {
        prompt::run_command(game, answer)?;
        if ask::keywords(answer) == "mission" {
            // Print "Unknown command." first, so that the note comes after it.
            game.console.flush().map_err(Stop::Failed)?;
            let note = "To play the missions, start the game with --story.";
            game.console.warn(note);
        }
        Ok(())
    })
}

/// The one new command. It repeats the briefing, until only the finale is left.
fn mission(game: &mut Game<'_>, agent: UserId) -> Result<(), Leave> {
    match MISSIONS.get(progress::read(game, agent)) {
        Some(mission) if mission.goal == Goal::BeatSpakbor => {
            // After a defeat, the `?` leaves from here.
            lair::enter(game, agent)?;
            complete(game, agent, mission.goal, mission.praise);
        }
        _ => brief(game, agent),
    }
    Ok(())
}

/// Runs one of the usual commands, and sees whether it has done the mission.
fn run_and_check_mission(
    game: &mut Game<'_>,
    agent: UserId,
    answer: &str,
    fights: &mut u32,
) -> Result<(), Leave> {
    let Some(mission) = MISSIONS.get(progress::read(game, agent)) else {
        return prompt::run_command(game, answer);
    };
    let (goal, before) = (mission.goal, Possessions::of(&game.world, agent));
    let result = prompt::run_command(game, answer);
    // A fight that was lost or quit is one of the `ENOUGH_FIGHTS`. Typing `back` before it starts
    // is not.
    let was_played = result.is_ok();
    game.carry_on(result)?;
    // The game mentions the mission only after the mission's own command, and after `help`.
    let was_a_try = match (prompt::parse(answer), goal) {
        (Some(Command::Battle), Goal::WinBattle | Goal::Catch)
        | (Some(Command::Arena), Goal::ClearStages) => {
            if was_played {
                *fights += 1;
            }
            true
        }
        (Some(Command::Shop), Goal::Buy) | (Some(Command::Laboratory), Goal::Upgrade) => true,
        (Some(Command::Help), _) => {
            game.say("The story adds one command: mission.");
            false
        }
        _ => return Ok(()),
    };

    let closing_words = if goal.is_met(before, Possessions::of(&game.world, agent)) {
        mission.praise
    } else if was_a_try && (*fights == ENOUGH_FIGHTS || !goal.is_possible(&game.world, agent)) {
        script::PASSED_ANYWAY
    } else {
        game.say_in(Style::Bold, format!("Your mission: {}", mission.task));
        return Ok(());
    };
    *fights = 0;
    complete(game, agent, goal, closing_words);
    Ok(())
}

fn brief(game: &mut Game<'_>, agent: UserId) {
    game.say("");
    let Some(mission) = MISSIONS.get(progress::read(game, agent)) else {
        return script::tell(game, script::AFTERWARDS);
    };
    script::tell(game, mission.briefing);
    game.say_in(Style::Bold, format!("Your mission: {}", mission.task));
}

fn complete(game: &mut Game<'_>, agent: UserId, goal: Goal, closing_words: &str) {
    game.say("");
    script::tell(game, closing_words);
    let (oc, quantity, item) = goal.reward();
    let gifts = format!("{oc} OC and {quantity} x {}", item.name());
    game.say_in(Style::Green, format!("Mission complete! You get {gifts}."));
    if let Some(recruit) = goal.pay_reward(&mut game.world, agent) {
        game.say("A recruit from headquarters joins your team.");
        show::card(&mut game.console, &recruit);
    }
    progress::advance(game, agent);
    brief(game, agent);
}
