//! Inputs for owca. Each input is one session of play, from the first prompt to `exit`, in the
//! built-in world or in a random save.
//!
//! The bot picks each answer from those that the scope allows. If the scope has a focus, the bot
//! plays new sessions until one of them has used the features in the focus.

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

/// Each row has a part of a question, the feature that the row's answers use, and the answers to
/// choose from, separated by `|`.
///
/// A question's first answer leads towards the exit, and needs no feature. An answer that is listed
/// several times is chosen more often. Commas join answers that are typed one after another.
/// `Accounts::fill` replaces the words in capital letters.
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
    // Every other question asks for a number.
    ("", "", "back|0|1|2|5|NUMBER|NUMBER|NUMBER|NUMBER|120"),
];

/// Each row has a feature, the other features that are needed to test it, and the texts that the
/// game prints when the feature has been used.
#[rustfmt::skip]
const FEATURES: &[(&str, &[&str], &[&str])] = &[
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

/// An input with a focus has at least this many lines. A shorter one might equal a public case.
const MIN_FOCUSED_LINES: usize = 12;
/// After this many lines, a session with a focus takes the shortest way to `exit`, so that a
/// failure is short to read.
const ENOUGH_FOCUSED_LINES: usize = 30;

/// This limit is needed for replayed choices. After their list ends they are all 0, so they may
/// never reach the focus. Random choices need far fewer sessions.
const MAX_SESSIONS: usize = 1000;

pub fn generate(choices: &mut Choices, scope: &Scope, seed: i64) -> Result<Played> {
    let (mut needed, mut wanted_texts) = (Vec::new(), Vec::<&str>::new());
    for (_, others, printed) in FEATURES.iter().filter(|row| scope.is_focus(row.0)) {
        needed.extend(*others);
        wanted_texts.extend(*printed);
    }
    let mut scope = scope.clone();
    // A case for Kattis or DOMjudge cannot have files. So half of the sessions without a focus do
    // not load or save.
    if scope.focus.is_empty() && choices.below(2) == 0 {
        scope
            .allowed
            .retain(|feature| feature != "load" && feature != "save");
    }
    let mut played = play_session(choices, &scope, &needed, seed)?;
    for _ in 1..MAX_SESSIONS {
        let output = String::from_utf8_lossy(&played.output);
        let has_used_focus = wanted_texts.iter().all(|text| output.contains(text))
            && played.input.lines().count() >= MIN_FOCUSED_LINES;
        if has_used_focus || scope.focus.is_empty() {
            break;
        }
        played = play_session(choices, &scope, &needed, seed)?;
    }
    Ok(played)
}

fn play_session(
    choices: &mut Choices,
    scope: &Scope,
    needed: &[&str],
    seed: i64,
) -> Result<Played> {
    let mut accounts = Accounts {
        agent: "purry;platypus".to_string(),
        admin: "major;danville".to_string(),
        newcomer: account(choices),
    };
    let (mut save, mut before) = (None, BTreeMap::new());
    if scope.is_focus("load") || scope.may_use("load", needed) && choices.below(2) > 0 {
        (accounts.agent, accounts.admin) = (account(choices), format!("boss;{}", choices.name()));
        let place;
        (save, place) = choices.pick(&[
            (None, "data/data1"),
            (Some("slot1"), "data/slot1"),
            (Some("team/ours"), "team/ours"),
        ]);
        before = owca_save::files(choices, Path::new(place), &accounts.agent, &accounts.admin);
    }

    let (mut waiting, mut lines) = (VecDeque::new(), 0);
    let answer = |question: &str| {
        lines += 1;
        if waiting.is_empty() {
            let mut answers = answers(question, scope, needed);
            if !scope.focus.is_empty() && lines > ENOUGH_FOCUSED_LINES {
                answers.truncate(1);
            }
            let picked = choices.pick(&answers);
            waiting.extend(
                picked
                    .split(',')
                    .flat_map(|word| accounts.fill(word, choices)),
            );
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

/// Returns the answers to `question` that the scope allows. The answers for the focus are listed
/// three times, so that they are chosen more often.
fn answers(question: &str, scope: &Scope, needed: &[&str]) -> Vec<&'static str> {
    let first_row = ANSWERS.iter().find(|row| question.contains(row.0));
    let part = first_row.map_or("", |row| row.0);
    let mut answers = Vec::new();
    for (_, feature, listed) in ANSWERS.iter().filter(|row| row.0 == part) {
        if feature.is_empty() || scope.may_use(feature, needed) {
            let times = if scope.is_focus(feature) { 3 } else { 1 };
            answers.extend(Vec::from_iter(listed.split('|')).repeat(times));
        }
    }
    answers
}

/// The accounts of one session. Each is a name, `;` and a password.
struct Accounts {
    agent: String,
    admin: String,
    /// This account does not exist until the bot registers it.
    newcomer: String,
}

impl Accounts {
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
