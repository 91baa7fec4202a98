//! Inputs for owca: a visit to the built-in world or a random save, from the first prompt to
//! `exit`.
//!
//! The bot picks each answer from those that the scope allows. With a focus, it plays visit after
//! visit until one has shown what the focus is about.

use std::collections::{BTreeMap, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use game_katas::owca;
use walkdir::WalkDir;

use super::bot;
use super::choices::Choices;
use super::owca_save;
use super::played::Played;
use super::scope::Scope;

/// Part of a question, the thing that these answers use, and the answers to choose from.
///
/// A question's first answer leads towards the exit, and uses nothing. A repeated answer is
/// likelier, commas join answers that are typed in turn, and `Cast::fill` replaces the capitals.
#[rustfmt::skip]
const ANSWERS: &[(&str, &str, &str)] = &[
    ("[guest]", "", "exit"),
    ("[guest]", "login", "login,AGENT|login,AGENT|login,AGENT|login,AGENT|login,ADMIN|login,ADMIN"),
    ("[guest]", "logout", "login,NEWCOMER|login,purry,NAME|logout"),
    ("[guest]", "register", "register,NEWCOMER|register,NAME,=a;\"b|register,no good,pw"),
    ("[guest]", "help", "help|NAME|battle"),
    ("[guest]", "save", "save"),
    (", admin]", "", "exit"),
    (", admin]", "logout", "logout|logout|logout|arena"),
    (", admin]", "help", "help"),
    (", admin]", "save", "save"),
    (", admin]", "shop management", "shop|shop|shop management"),
    (", admin]", "monster management", "monster|monster management"),
    ("Command?", "", "exit"),
    ("Command?", "logout", "logout|monster"),
    ("Command?", "help", "menu"),
    ("Command?", "inventory", "inventory|inventory"),
    ("Command?", "laboratory", "laboratory|lab"),
    ("Command?", "save", "save"),
    ("Command?", "battle", "battle|battle|battle|battle"),
    ("Command?", "arena", "arena|arena"),
    ("Command?", "shop", "shop|shop"),
    ("Command?", "jackpot", "jackpot|jackpot"),
    ("Which starter?", "", "back|1|2|3|1|2|3|4"),
    ("Who fights?", "", "back"),
    ("Who fights?", "fight", "1|1|1|2|3|3|3|4"),
    ("Your move?", "", "quit|auto|auto|auto|auto|auto|attack|attack|attack|attack|1|run"),
    ("Your move?", "potion", "potion|potion|2"),
    ("Your move?", "ball", "ball|4"),
    ("Which potion?", "", "back|strength|resilience|healing|1|2|3"),
    ("Details of", "", "back|1|2|3|4|5|6|7|NUMBER"),
    ("Upgrade which?", "", "back|1|1|2|2|3|NUMBER"),
    ("Shop, with", "", "back|list|buy|buy|buy"),
    ("Shop management?", "", "back|list|add|add|edit|edit|remove"),
    ("Monster management?", "", "back|list|add|2"),
    ("Which kind?", "", "back|monster|monster|monster|item|item|potion"),
    ("Which monster?", "", "back|1|2|4|5|6|8|11|12|13"),
    ("Which item?", "", "back|strength|resilience|healing|ball|1|4"),
    ("Name?", "", "|NAME|NAME|Giant Ant|zapwing"),
    ("blank keeps", "", "|0|NUMBER|NUMBER|back"),
    ("Save under", "", "back||NAME|NAME|slot1|slot1|no/good"),
    ("Save before", "", "n|n|n|back"),
    ("Save before", "save", "y"),
    ("(y/n)", "", "n|y|y|y"),
    // Every other question is for a number.
    ("", "", "back|0|1|2|5|NUMBER|NUMBER|NUMBER|NUMBER|120"),
];

/// A thing, what it cannot be shown without, and what is printed once it has been exercised.
#[rustfmt::skip]
const FOCUSES: &[(&str, &[&str], &[&str])] = &[
    ("help", &[], &["Commands for", "Unknown command"]),
    ("login", &[], &["Welcome back"]),
    ("logout", &["login"], &["Logged out"]),
    ("register", &[], &["Welcome, Agent"]),
    ("inventory", &["login"], &["   ATK "]),
    ("load", &["login", "inventory"], &["Welcome back, Agent"]),
    ("laboratory", &["login"], &["is now level"]),
    ("save", &["register"], &["Saved to"]),
    ("battle", &["login"], &["A wild monster"]),
    ("fight", &["login", "battle"], &["Enemy hits", "You earn"]),
    ("potion", &["login", "battle", "fight"], &["drinks it", "You hit"]),
    ("ball", &["login", "battle", "fight"], &["You throw a ball"]),
    ("arena", &["login", "fight"], &["Stage 2 of 5"]),
    ("shop", &["login"], &["You bought"]),
    ("jackpot", &["login"], &["You win"]),
    ("shop management", &["login"], &["On sale:"]),
    ("monster management", &["login"], &["is species"]),
];

/// A shorter input could well be one of the public cases.
const FEWEST_FOCUSED_LINES: usize = 12;
/// After this many lines a focused visit heads for the exit, so that a failure is short to read.
const ENOUGH_FOCUSED_LINES: usize = 30;

/// Only choices that are replayed, and so end in zeros, come near this.
const MOST_VISITS: usize = 1000;

pub fn generate(choices: &mut Choices, scope: &Scope, seed: i64) -> Result<Played> {
    let (mut leans_on, mut goals) = (Vec::new(), Vec::<&str>::new());
    for (_, others, printed) in FOCUSES.iter().filter(|row| scope.is_focus(row.0)) {
        leans_on.extend(*others);
        goals.extend(*printed);
    }
    let mut scope = scope.clone();
    // A problem package has no files, so half of the visits that roam do without.
    if scope.focus.is_empty() && choices.below(2) == 0 {
        scope
            .allowed
            .retain(|thing| thing != "load" && thing != "save");
    }
    let mut played = visit(choices, &scope, &leans_on, seed)?;
    for _ in 1..MOST_VISITS {
        let output = String::from_utf8_lossy(&played.output);
        let has_exercised = goals.iter().all(|goal| output.contains(goal))
            && played.input.lines().count() >= FEWEST_FOCUSED_LINES;
        if has_exercised || scope.focus.is_empty() {
            break;
        }
        played = visit(choices, &scope, &leans_on, seed)?;
    }
    Ok(played)
}

fn visit(choices: &mut Choices, scope: &Scope, leans_on: &[&str], seed: i64) -> Result<Played> {
    let mut cast = Cast {
        agent: "purry;platypus".to_string(),
        admin: "major;danville".to_string(),
        newcomer: account(choices),
    };
    let (mut save, mut before) = (None, BTreeMap::new());
    if scope.is_focus("load") || scope.may_use("load", leans_on) && choices.below(2) > 0 {
        (cast.agent, cast.admin) = (account(choices), format!("boss;{}", choices.name()));
        let place;
        (save, place) = choices.pick(&[
            (None, "data/data1"),
            (Some("slot1"), "data/slot1"),
            (Some("team/ours"), "team/ours"),
        ]);
        before = owca_save::files(choices, Path::new(place), &cast.agent, &cast.admin);
    }

    let (mut waiting, mut lines) = (VecDeque::new(), 0);
    let answer = |question: &str| {
        lines += 1;
        if waiting.is_empty() {
            let mut answers = answers(question, scope, leans_on);
            if !scope.focus.is_empty() && lines > ENOUGH_FOCUSED_LINES {
                answers.truncate(1);
            }
            let picked = choices.pick(&answers);
            waiting.extend(picked.split(',').flat_map(|word| cast.fill(word, choices)));
        }
        waiting.pop_front().unwrap_or_default()
    };
    let folder = tempfile::tempdir()?;
    write_files(folder.path(), &before)?;
    let played = bot::play(save, seed, answer, |console, args| {
        owca::run(console, owca::Options::parse(args, None)?, folder.path())
    })?;
    let after = read_files(folder.path())?;
    Ok(Played {
        before,
        after,
        ..played
    })
}

/// The answers to `question` that are in scope. Those of the focus come three times.
fn answers(question: &str, scope: &Scope, leans_on: &[&str]) -> Vec<&'static str> {
    let first_row = ANSWERS.iter().find(|row| question.contains(row.0));
    let part = first_row.map_or("", |row| row.0);
    let mut answers = Vec::new();
    for (_, thing, listed) in ANSWERS.iter().filter(|row| row.0 == part) {
        if thing.is_empty() || scope.may_use(thing, leans_on) {
            let times = if scope.is_focus(thing) { 3 } else { 1 };
            answers.extend(Vec::from_iter(listed.split('|')).repeat(times));
        }
    }
    answers
}

/// The people of one visit, each as a name, `;` and a password.
struct Cast {
    agent: String,
    admin: String,
    /// Has no account until they register.
    newcomer: String,
}

impl Cast {
    /// The lines to type for one word of [`ANSWERS`].
    fn fill(&self, word: &str, choices: &mut Choices) -> Vec<String> {
        let account = match word {
            "AGENT" => &self.agent,
            "ADMIN" => &self.admin,
            "NEWCOMER" => &self.newcomer,
            "NAME" => return vec![choices.name()],
            "NUMBER" => return vec![(1 + choices.below(60)).to_string()],
            _ => return vec![word.to_string()],
        };
        account.split(';').map(String::from).collect()
    }
}

fn account(choices: &mut Choices) -> String {
    format!("{};{}", choices.name(), choices.name())
}

fn write_files(folder: &Path, files: &BTreeMap<PathBuf, Vec<u8>>) -> Result<()> {
    for (name, bytes) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, bytes)?;
    }
    Ok(())
}

fn read_files(folder: &Path) -> Result<BTreeMap<PathBuf, Vec<u8>>> {
    let mut files = BTreeMap::new();
    for entry in WalkDir::new(folder) {
        let path = entry?.into_path();
        if path.is_file() {
            files.insert(path.strip_prefix(folder)?.to_path_buf(), fs::read(&path)?);
        }
    }
    Ok(files)
}
