//! The texts of the story and its missions.

use super::goal::Goal;
use crate::owca::screens::game::Game;

#[derive(Debug)]
pub struct Mission {
    pub goal: Goal,
    /// The story text that introduces the mission.
    pub briefing: &'static str,
    pub task: &'static str,
    /// The story text that is printed when the agent reaches the goal.
    pub success_text: &'static str,
}

pub const OPENING_TEXT: &str = "\
It has not rained in Danville for a month, and there are puddles everywhere.
On top of the tallest tower, somebody is laughing.
";

pub const MISSIONS: [Mission; 6] = [
    Mission {
        goal: Goal::WinBattle,
        briefing: "Mission 1 of 6: Wet behind the ears
A platypus in a hat slides a note across the desk. Agent P never speaks.
  \"The puddles are Dr. Asep Spakbor's work, and his monsters are too strong
  for me alone. Show me what yours can do. Type mission to read a note again.\"",
        task: "win a battle. In a hurry? Answer auto.",
        success_text: "Agent P raises one eyebrow. From him, that is a parade.",
    },
    Mission {
        goal: Goal::Buy,
        briefing: "Mission 2 of 6: Expenses
  \"Never go out without a healing potion. Drinking one costs no turn.
  Keep the receipt. The Major loves receipts.\"",
        task: "buy a potion in the shop, then type back.",
        success_text: "Agent P files the receipt in his hat, and finds something else in there.",
    },
    Mission {
        goal: Goal::Catch,
        briefing: "Mission 3 of 6: Make a friend
  \"He has three monsters, so you will need three. Find a species that you do
  not own, and throw a ball. No need to hurt it first: only its level counts.\"",
        task: "catch a monster, with the move ball in a battle.",
        success_text: "Agent P hands your new monster a very small hat.",
    },
    Mission {
        goal: Goal::Upgrade,
        briefing: "Mission 4 of 6: For science
  \"The post office has sunk, so we must hurry. Our laboratory can make a
  monster stronger. Do not ask how. Do not touch the green button.\"",
        task: "raise a monster's level in the laboratory.",
        success_text: "There is a flash, and a smell of toast. Agent P gives it a thumbs up.",
    },
    Mission {
        goal: Goal::ClearStages,
        briefing: "Mission 5 of 6: Get noticed
  \"We cannot find his door. But he watches the arena every night, and he
  cannot bear anyone else to win. Send in your best, and annoy him.\"",
        task: "clear 2 stages of the arena, or more.",
        success_text:
            "A muddy card lands at your feet: \"Beginner's luck! Top floor. Ring twice.\"",
    },
    Mission {
        goal: Goal::BeatSpakbor,
        briefing: "Mission 6 of 6: Dr. Asep Spakbor
  \"This is it. Your three highest-level monsters go in. Mine fill any gaps.
  Spend your OC first: every level counts, and so does a potion for each.\"",
        task: "beat Dr. Asep Spakbor. Type mission when you are ready.",
        success_text: ENDING_TEXT,
    },
];

/// The text for a mission that is completed although the agent did not reach its goal.
pub const PASS_ANYWAY_TEXT: &str =
    "Agent P saw you try. He looks both ways, and signs the form anyway.";

pub const LAIR_TEXT: &str = "\
On the top floor, mud is oozing under a door. Agent P passes you a last note.
  \"He shouts every order a round ahead. When it is a SMASH, guard.
  When it is a RAY, switch monsters and it will miss, or else guard.
  If you lose, I will get you out.\"";

pub const ENEMY_INTROS: [&str; 3] = [
    "
\"Purry the Platypus! And... a trainee? Behold, my PUDDLE-INATOR! Soon every
street in Danville will be mud. Sludgehammer, show them out!\"",
    "
Sludgehammer falls over, with a noise like a boot leaving a bog.
\"Do you know why I do this? When I was a boy, my bicycle had no mudguard.
Eleven years I came to school with a stripe up my back! Drizzlezap, your turn!\"",
    "
Drizzlezap fizzles out. Under the floor, something enormous gurgles.
\"They called me Skunk. Even the teachers. Even the SKUNKS. Well, tomorrow
everybody gets a stripe! Rise, Mudzilla!\"",
];

pub const DEFEAT_TEXT: &str = "
\"Ha! Wipe your feet on the way out!\" Agent P flies you home by hang glider.
Your monsters wake up, and your potions are refilled. Type mission to go back.";

const ENDING_TEXT: &str = "\
Mudzilla sways, topples, and sits down on the self-destruct button.
\"Why do I always put one in?\" The Puddle-inator goes up like a brown firework.

When the mud settles, Agent P takes one last thing out of his hat. It is long,
curved and shiny. Dr. Spakbor turns it over. \"A mudguard? For... me?\"

            __o      \"Curse you, Purry the Platypus!\" he calls, ringing his
          _ \\<,_     bell all the way down the hill. His back is spotless.
         (_)/ (_)

Danville is dry. Agent P turns to you, and tips his hat.

                                  THE END
";

pub const STORY_OVER_TEXT: &str = "\
Danville is safe, thanks to you. There are still species to catch, and the
arena has five stages. Type save, so that history remembers.";

pub fn say_lines(game: &mut Game<'_>, text: &str) {
    for line in text.split('\n') {
        game.say(line);
    }
}
