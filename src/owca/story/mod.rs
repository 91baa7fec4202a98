//! The story mode, `owca --story`. Agent P gives the player five missions. The sixth mission is
//! a fight with his enemy, Dr. Asep Spakbor.
//!
//! The story changes no rule of the game. The main loop passes each command to this module. The
//! module runs the command as usual, and then checks whether the agent has completed a mission.

mod finale;
mod goal;
mod lair;
mod progress;
mod script;

use self::goal::{Goal, Possessions};
use self::script::{Mission, MISSIONS};
use super::rules::world::UserId;
use super::screens::game::{Game, Visitor};
use super::screens::leave::Leave;
use super::screens::prompt::{self, Command};
use super::screens::{ask, show};
use crate::console::Style;
use crate::error::{Error, Stop};

/// After this many fights for one mission, the mission is complete anyway. So a player with bad
/// luck does not have to fight again and again.
const MAX_MISSION_FIGHTS: u32 = 3;

pub fn play(mut game: Game<'_>) -> Result<(), Error> {
    script::say_lines(&mut game, script::OPENING_TEXT);
    // How many fights the agent has played for the current mission.
    let mut fights = 0;
    // The main loop calls this closure once for each command that the player types.
    prompt::play(game, |game, answer| {
        let wants_mission = ask::normalize(answer) == "mission";
        match game.visitor {
            Visitor::Agent(agent) if wants_mission => run_mission_command(game, agent)?,
            Visitor::Agent(agent) => run_and_check_mission(game, agent, answer, &mut fights)?,
            _ if wants_mission => game.say("Missions are for agents. Register, or log in as one."),
            _ => {
                prompt::run_command(game, answer)?;
                // No agent was logged in before this command. If an agent is logged in now, the
                // command was `register` or `login`, so show the agent's mission.
                if let Visitor::Agent(agent) = game.visitor {
                    fights = 0;
                    progress::warn_of_bad_value(game, agent);
                    show_briefing(game, agent);
                }
            }
        }
        Ok(())
    })
}

/// Plays the game without `--story`. The command `mission` is then unknown. If the player types it,
/// a note on stderr explains that it needs `--story`.
pub fn play_without_missions(game: Game<'_>) -> Result<(), Error> {
    prompt::play(game, |game, answer| {
        prompt::run_command(game, answer)?;
        if ask::normalize(answer) == "mission" {
            // The message "Unknown command." is still waiting in the console. Write it now, so that
            // the note on stderr comes after it.
            game.console.flush().map_err(Stop::Failed)?;
            let note = "Missions need the flag --story.";
            game.console.warn(note);
        }
        Ok(())
    })
}

/// The command `mission`. It shows the current mission's instructions again. In the last mission,
/// it starts the fight with Dr. Spakbor instead.
fn run_mission_command(game: &mut Game<'_>, agent: UserId) -> Result<(), Leave> {
    match MISSIONS.get(progress::missions_done(game, agent)) {
        Some(mission) if mission.goal == Goal::BeatSpakbor => {
            // If the agent does not win, the `?` returns here, and the mission is not completed.
            lair::enter(game, agent)?;
            complete_mission(game, agent, mission.goal, mission.success_text);
        }
        _ => show_briefing(game, agent),
    }
    Ok(())
}

/// Runs an ordinary command, and then checks whether the agent has completed the current mission.
fn run_and_check_mission(
    game: &mut Game<'_>,
    agent: UserId,
    answer: &str,
    fights: &mut u32,
) -> Result<(), Leave> {
    let Some(mission) = MISSIONS.get(progress::missions_done(game, agent)) else {
        return prompt::run_command(game, answer);
    };
    let (goal, before) = (mission.goal, Possessions::of_agent(&game.world, agent));
    let result = prompt::run_command(game, answer);
    // `fights` counts the agent's tries at this mission. A fight is counted even if the player lost
    // or quit. It is not counted if the player typed `back` before it started.
    let was_played = result.is_ok();
    game.finish_screen(result)?;
    // Check the mission only after `help`, or after the command that the mission needs, such as
    // `shop` for the goal `Buy`. After any other command, return at once.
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

    let closing_words = if goal.is_met(before, Possessions::of_agent(&game.world, agent)) {
        mission.success_text
    } else if was_a_try && (*fights == MAX_MISSION_FIGHTS || !goal.is_possible(&game.world, agent))
    {
        script::PASS_ANYWAY_TEXT
    } else {
        show_task(game, mission);
        return Ok(());
    };
    *fights = 0;
    complete_mission(game, agent, goal, closing_words);
    Ok(())
}

fn show_briefing(game: &mut Game<'_>, agent: UserId) {
    game.say("");
    let Some(mission) = MISSIONS.get(progress::missions_done(game, agent)) else {
        return script::say_lines(game, script::STORY_OVER_TEXT);
    };
    script::say_lines(game, mission.briefing);
    show_task(game, mission);
}

fn show_task(game: &mut Game<'_>, mission: &Mission) {
    game.say_styled(Style::Bold, format!("Your mission: {}", mission.task));
    // This task mentions `auto`, which the next question, `Command?`, does not accept.
    if mission.goal == Goal::WinBattle {
        game.console
            .say_on_terminal("Type battle first, then auto.");
    }
}

fn complete_mission(game: &mut Game<'_>, agent: UserId, goal: Goal, closing_words: &str) {
    game.say("");
    script::say_lines(game, closing_words);
    let (oc, quantity, item) = goal.reward();
    let gifts = format!("{oc} OC and {quantity} x {}", item.name());
    game.say_styled(Style::Green, format!("Mission complete! You get {gifts}."));
    if let Some(recruit) = goal.pay_reward(&mut game.world, agent) {
        game.say("A recruit from headquarters joins your team.");
        show::card(&mut game.console, &recruit);
    }
    progress::record_mission(game, agent);
    show_briefing(game, agent);
}
