//! The kinds of question. Each asks again until the answer is valid, and `back` leaves the screen.
//!
//! They are all made from [`until`], by giving it a closure that reads one kind of answer.

use std::ops::RangeInclusive;

use super::leave::Leave;
use crate::console::{yes_or_no, Console, Style, Typing};
use crate::owca::rules::item::Item;

pub fn is_back(answer: &str) -> bool {
    ["back", "cancel", "keluar"].contains(&answer.to_lowercase().as_str())
}

/// Asks until `parse` accepts the answer. When it does not, its `Err` is the complaint to print.
pub fn until<T>(
    console: &mut Console<'_>,
    question: &str,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<T, Leave> {
    loop {
        let answer = console.ask(question, Typing::Open)?;
        if is_back(&answer) {
            return Err(Leave::Back);
        }
        match parse(&answer) {
            Ok(value) => return Ok(value),
            Err(complaint) => console.say_in(Style::Red, complaint),
        }
    }
}

/// Goes on after a yes. A no leaves, as `back` does.
pub fn confirm(console: &mut Console<'_>, question: &str) -> Result<(), Leave> {
    let is_yes = until(console, &format!("{question} (y/n)"), yes_or_no)?;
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

/// A number to replace the `old` one, which a blank answer keeps.
pub fn new_number(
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

/// An entry of a list that is numbered from 1. Gives its index, which counts from 0.
pub fn entry(console: &mut Console<'_>, question: &str, count: usize) -> Result<usize, Leave> {
    let question = format!("{question} (1-{count}, back)");
    let chosen = number(console, &question, 1..=count as u64)?;
    Ok(chosen as usize - 1)
}

/// One of `choices`. Each is a value and the ways to spell it, the usual one first.
pub fn choice<T: Copy>(
    console: &mut Console<'_>,
    question: &str,
    choices: &[(T, &[&str])],
) -> Result<T, Leave> {
    until(console, question, |answer| {
        let answer = keywords(answer);
        for (value, spellings) in choices {
            if spellings.contains(&answer.as_str()) {
                return Ok(*value);
            }
        }
        let usual: Vec<&str> = choices.iter().map(|(_, spellings)| spellings[0]).collect();
        Err(format!("Please answer {} or back.", usual.join(", ")))
    })
}

/// An answer in lower case, with one space between its words.
pub fn keywords(answer: &str) -> String {
    let words: Vec<&str> = answer.split_whitespace().collect();
    words.join(" ").to_lowercase()
}

/// Finds the item that an answer gives, by number or by name.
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
