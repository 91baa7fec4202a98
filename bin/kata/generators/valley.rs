//! Inputs for valley: one or more whole games. In some inputs the human holds early, and in others
//! the human takes great risks.

use anyhow::Result;
use game_katas::valley;

use super::bot;
use super::choices::Choices;
use super::played::Played;
use super::scope::Scope;

pub fn generate(choices: &mut Choices, scope: &Scope, seed: i64) -> Result<Played> {
    let boldness = 1 + choices.below(8);
    let mut asked = Vec::new();
    let answer = |question: &str| {
        let (feature, odds_of_yes) = if question.starts_with("Roll") {
            ("roll again", boldness)
        } else {
            ("play again", 1)
        };
        let must_say_yes = scope.is_focus(feature) && !asked.contains(&feature);
        asked.push(feature);
        let yes = must_say_yes || scope.may_use(feature, &[]) && choices.below(1 + odds_of_yes) > 0;
        if yes { "y" } else { "n" }.to_string()
    };
    bot::play(None, seed, answer, |console, args| {
        valley::run(console, valley::Options::parse(args, None)?)
    })
}
