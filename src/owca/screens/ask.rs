//! The kinds of question. Each asks again until the answer will do, and `back` leaves the screen.

use super::{Leave, Screen};
use crate::console::{yes_or_no, Console};
use crate::owca::rules::{Item, MAX_NUMBER};

pub fn is_back(answer: &str) -> bool {
    ["back", "cancel", "keluar"].contains(&answer.to_lowercase().as_str())
}

/// Asks until `parse` accepts the answer. Its error is what the player is told in between.
pub(super) fn until<T>(
    console: &mut Console<'_>,
    question: &str,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Screen<T> {
    let or_back = |answer: &str| {
        if is_back(answer) {
            Ok(None)
        } else {
            parse(answer).map(Some)
        }
    };
    console.ask_until(question, or_back)?.ok_or(Leave::Back)
}

/// Goes on after a yes. A no leaves, as `back` does.
pub(super) fn confirm(console: &mut Console<'_>, question: &str) -> Screen {
    match until(console, &format!("{question} (y/n)"), yes_or_no)? {
        true => Ok(()),
        false => Err(Leave::Back),
    }
}

pub(super) fn number(
    console: &mut Console<'_>,
    question: &str,
    least: u64,
    most: u64,
) -> Screen<u64> {
    until(console, question, |answer| {
        parse_number(answer, least, most)
    })
}

/// A stock or a price. A blank keeps the `old` one, if there is one.
pub(super) fn amount(console: &mut Console<'_>, what: &str, old: Option<u64>) -> Screen<u64> {
    let Some(old) = old else {
        return number(console, &format!("{what}?"), 0, MAX_NUMBER);
    };
    until(
        console,
        &format!("{what}? (blank keeps {old})"),
        |answer| match answer {
            "" => Ok(old),
            _ => parse_number(answer, 0, MAX_NUMBER),
        },
    )
}

/// An entry of a list that is numbered from 1. Gives its index, which counts from 0.
pub(super) fn entry(console: &mut Console<'_>, question: &str, count: usize) -> Screen<usize> {
    let question = format!("{question} (1-{count}, back)");
    Ok(number(console, &question, 1, count as u64)? as usize - 1)
}

/// One of `choices`. Each comes with its spellings, the usual one first.
pub(super) fn choice<T: Copy>(
    console: &mut Console<'_>,
    question: &str,
    choices: &[(T, &[&str])],
) -> Screen<T> {
    until(console, question, |answer| {
        let answer = answer.to_lowercase();
        let chosen = choices
            .iter()
            .find(|choice| choice.1.contains(&answer.as_str()));
        chosen.map(|choice| choice.0).ok_or_else(|| {
            let usual: Vec<&str> = choices.iter().map(|choice| choice.1[0]).collect();
            format!("Please answer {} or back.", usual.join(", "))
        })
    })
}

/// Finds the item that an answer gives, by number or by name.
pub fn parse_item(answer: &str) -> Option<Item> {
    let is_it = |item: &Item| {
        answer.eq_ignore_ascii_case(item.name()) || answer == item.number().to_string()
    };
    Item::ALL.iter().copied().find(is_it)
}

fn parse_number(answer: &str, least: u64, most: u64) -> Result<u64, String> {
    let number = answer
        .parse()
        .ok()
        .filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("Please answer a number from {least} to {most}."))
}
