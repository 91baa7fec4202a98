//! Gives short names to what a program declares, for a bundle that is too large even without
//! spaces. A word gets the same new name wherever it stands, so the program stays the same. Only
//! `{:?}` would show the difference.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::marks::SEED_CONSTANT;
use super::tokens;

/// A program may declare these, but Rust or a trait of `std` asks for them by name.
const RESERVED: [&str; 9] = [
    "self",
    "main",
    "Item",
    "default",
    "drop",
    "fmt",
    "from",
    "source",
    SEED_CONSTANT,
];

pub fn shorten(code: &str) -> Result<String> {
    let ranges = tokens::ranges(code)?;
    let words: Vec<&str> = ranges.iter().map(|range| &code[range.clone()]).collect();

    let mut taken: BTreeSet<String> = words.iter().map(|word| word.to_string()).collect();
    let mut short_names = BTreeMap::new();
    for &name in declared(&words).difference(&needed_as_they_are(&words)) {
        // With its first letter, `World` stays a type and `world` a variable.
        let letter: String = name.chars().take(1).collect();
        let mut candidates = (1..).map(|number| format!("{letter}{number}"));
        let short = candidates.find(|it| !taken.contains(it));
        if let Some(short) = short.filter(|short| short.len() < name.len()) {
            taken.insert(short.clone());
            short_names.insert(name, short);
        }
    }

    let (mut text, mut end) = (String::new(), 0);
    for (range, word) in ranges.iter().zip(words) {
        text += &code[end..range.start];
        text += short_names.get(word).map_or(word, String::as_str);
        end = range.end;
    }
    Ok(text + &code[end..])
}

fn declared<'a>(words: &[&'a str]) -> BTreeSet<&'a str> {
    let name_in = |three: &[&'a str]| match *three {
        ["struct" | "enum" | "mod" | "fn", name, _] | ["let" | "mut", name, "="] => Some(name),
        // A field, an argument or a constant.
        [name, ":", next] if next != ":" => Some(name),
        _ => None,
    };
    let names = words.windows(3).filter_map(name_in);
    names
        .filter(|name| name.starts_with(char::is_alphabetic))
        .collect()
}

/// Words that may belong to `std`, and those that a string names, as in `"{total}"`.
fn needed_as_they_are<'a>(words: &[&'a str]) -> BTreeSet<&'a str> {
    let mut from_std = BTreeSet::from(["std"]);
    for statement in words.split(|word| *word == ";") {
        if let Some(at) = statement.windows(2).position(|two| two == ["use", "std"]) {
            from_std.extend(&statement[at..]);
        }
    }
    let is_a_type = |word: &str| word.starts_with(char::is_uppercase);
    let mut needed = BTreeSet::from(RESERVED);
    for at in 0..words.len() {
        match words[at..] {
            [module, ":", ":", name, ..] if from_std.contains(module) && module != "self" => {
                from_std.insert(name);
            }
            // Only a compiler could tell whose `x.name()` or `Type::name` is meant.
            [".", name, "(", ..] | [".", name, ":", ":", ..] => {
                needed.insert(name);
            }
            [owner, ":", ":", name, ..] if is_a_type(owner) && !is_a_type(name) => {
                needed.insert(name);
            }
            [name, "!", "(" | "[" | "{", ..] => {
                needed.insert(name);
            }
            [string, ..] if string.ends_with(['"', '#']) => {
                let slots = string
                    .split('{')
                    .skip(1)
                    .flat_map(|it| it.split('}').next());
                let is_a_gap = |c: char| !c.is_alphanumeric() && c != '_';
                needed.extend(slots.flat_map(|slot| slot.split(is_a_gap)));
            }
            _ => {}
        }
    }
    &needed | &from_std
}
