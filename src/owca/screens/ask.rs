//! Functions that ask the player a question. Each function asks again until the answer is valid.
//! The answer `back` cancels the question, and the function then returns `Err(Leave::Back)`.
//!
//! All these functions call [`until`], and give it a closure that parses the answer.

use std::ops::RangeInclusive;

use super::leave::Leave;
use crate::console::{parse_yes_or_no, Console, InputMode, Style};
use crate::owca::rules::item::Item;

pub fn is_back(answer: &str) -> bool {
    ["back", "cancel", "keluar"].contains(&answer.to_lowercase().as_str())
}

/// Asks until `parse` accepts the answer. If `parse` returns `Err(message)`, the message is
/// printed.
pub fn until<T>(
    console: &mut Console<'_>,
    question: &str,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<T, Leave> {
    loop {
        let answer = console.ask(question, InputMode::Open)?;
        if is_back(&answer) {
            return Err(Leave::Back);
        }
        match parse(&answer) {
            Ok(value) => return Ok(value),
            Err(complaint) => console.say_styled(Style::Red, complaint),
        }
    }
}

/// Asks a yes-or-no question. Returns `Ok` for yes, and `Err(Leave::Back)` for no. So with
/// `confirm(...)?`, the caller continues only after a yes.
pub fn confirm(console: &mut Console<'_>, question: &str) -> Result<(), Leave> {
    let is_yes = until(console, &format!("{question} (y/n)"), parse_yes_or_no)?;
    if is_yes {
        Ok(())
    } else {
        Err(Leave::Back)
    }
}

pub fn number(
    console: &mut Console<'_>,
    question: &str,
    allowed: RangeInclusive<u64>,
) -> Result<u64, Leave> {
    until(console, question, |answer| parse_number(answer, &allowed))
}

/// Asks for a number to replace `old`. If the answer is blank, it returns `old`.
pub fn number_or_old(
    console: &mut Console<'_>,
    question: &str,
    allowed: RangeInclusive<u64>,
    old: u64,
) -> Result<u64, Leave> {
    let question = format!("{question} (blank keeps {old})");
    until(console, &question, |answer| match answer {
        "" => Ok(old),
        _ => parse_number(answer, &allowed),
    })
}

/// Asks the player to choose from a list that is numbered from 1 to `count`. Returns the entry's
/// index, so the answer 1 gives 0.
pub fn list_index(console: &mut Console<'_>, question: &str, count: usize) -> Result<usize, Leave> {
    let question = format!("{question} (1-{count}, back)");
    let chosen = number(console, &question, 1..=count as u64)?;
    Ok(chosen as usize - 1)
}

/// Asks the player to pick one of `choices`, and returns its value. For example, with the choice
/// `(Move::Quit, &["quit", "3"])`, both `quit` and `3` give `Move::Quit`. The message after a wrong
/// answer lists only the first word of each choice.
pub fn choice<T: Copy>(
    console: &mut Console<'_>,
    question: &str,
    choices: &[(T, &[&str])],
) -> Result<T, Leave> {
    until(console, question, |answer| {
        let answer = normalize(answer);
        for (value, spellings) in choices {
            if spellings.contains(&answer.as_str()) {
                return Ok(*value);
            }
        }
        let usual: Vec<&str> = choices.iter().map(|(_, spellings)| spellings[0]).collect();
        Err(format!("Please answer {} or back.", usual.join(", ")))
    })
}

/// Returns the answer in lower case, with one space between its words.
pub fn normalize(answer: &str) -> String {
    let words: Vec<&str> = answer.split_whitespace().collect();
    words.join(" ").to_lowercase()
}

/// Finds the item whose number or name the player typed, such as `3` or `healing`.
pub fn parse_item(answer: &str) -> Option<Item> {
    Item::ALL.iter().copied().find(|item| {
        answer.eq_ignore_ascii_case(item.name()) || answer == item.number().to_string()
    })
}

fn parse_number(answer: &str, allowed: &RangeInclusive<u64>) -> Result<u64, String> {
    let (least, most) = (allowed.start(), allowed.end());
    match answer.parse() {
        Ok(number) if allowed.contains(&number) => Ok(number),
        _ => Err(format!("Please answer a number from {least} to {most}.")),
    }
}
