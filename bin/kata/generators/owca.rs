//! Generates random inputs for owca. Each input is one session of play, from the first prompt to
//! `exit`, in the built-in world or in a random save.
//!
//! A bot answers the game's questions, and uses only the features that the [`Scope`] allows. The
//! scope may also have a **focus**: features that the input must test. The bot then plays new
//! sessions until one session has used those features.

use std::collections::{BTreeMap, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use game_katas::owca;
use walkdir::WalkDir;

use super::bot;
use super::choices::Choices;
use super::owca_save;
use super::played::PlayedGame;
use super::scope::Scope;

/// Each row has a part of a question, the feature that the row's answers use, and the answers to
/// choose from, separated by `|`.
///
/// A question's first answer leads towards the exit, and needs no feature. An answer that is listed
/// several times is chosen more often. Commas join answers that are typed one after another.
/// `Accounts::lines_for_word` replaces each word in capital letters, such as `NAME`, with a real
/// value.
#[rustfmt::skip]
const ANSWER_TABLE: &[(&str, &str, &str)] = &[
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
const FEATURE_TABLE: &[(&str, &[&str], &[&str])] = &[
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

/// An input that tests chosen features has at least this many lines. A shorter input might be the
/// same as a case that students can see.
const MIN_FEATURE_TEST_LINES: usize = 12;
/// After this many lines, a session that tests chosen features takes the shortest way to `exit`. So
/// a student does not have to read a long input.
const LINES_BEFORE_FEATURE_TEST_EXITS: usize = 30;

/// At most this many sessions are played for one input. The limit is needed when `Choices` replays
/// a list. After the end of that list every choice is 0, so the bot may never use the features that
/// it must test. Random choices need far fewer sessions.
const MAX_SESSIONS: usize = 1000;

pub fn generate(choices: &mut Choices, scope: &Scope, seed: i64) -> Result<PlayedGame> {
    let (mut needed, mut wanted_texts) = (Vec::new(), Vec::<&str>::new());
    for (_, others, printed) in FEATURE_TABLE.iter().filter(|row| scope.must_test(row.0)) {
        needed.extend(*others);
        wanted_texts.extend(*printed);
    }
    let mut scope = scope.clone();
    // A case for Kattis or DOMjudge cannot have files. So if no feature must be tested, half of the
    // sessions do not load or save.
    if scope.focus.is_empty() && choices.number_below(2) == 0 {
        scope
            .allowed
            .retain(|feature| feature != "load" && feature != "save");
    }
    let mut played = play_session(choices, &scope, &needed, seed)?;
    for _ in 1..MAX_SESSIONS {
        let output = String::from_utf8_lossy(&played.output);
        let has_used_focus = wanted_texts.iter().all(|text| output.contains(text))
            && played.input.lines().count() >= MIN_FEATURE_TEST_LINES;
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
) -> Result<PlayedGame> {
    let mut accounts = Accounts {
        agent: "purry;platypus".to_string(),
        admin: "major;danville".to_string(),
        newcomer: random_account(choices),
    };
    let (mut save, mut before) = (None, BTreeMap::new());
    if scope.must_test("load") || scope.may_use("load", needed) && choices.number_below(2) > 0 {
        (accounts.agent, accounts.admin) = (
            random_account(choices),
            format!("boss;{}", choices.random_name()),
        );
        let place;
        (save, place) = choices.pick(&[
            (None, "data/data1"),
            (Some("slot1"), "data/slot1"),
            (Some("team/ours"), "team/ours"),
        ]);
        before = owca_save::random_save_files(
            choices,
            Path::new(place),
            &accounts.agent,
            &accounts.admin,
        );
    }

    let (mut waiting, mut lines) = (VecDeque::new(), 0);
    let answer = |question: &str| {
        lines += 1;
        if waiting.is_empty() {
            let mut answers = allowed_answers(question, scope, needed);
            if !scope.focus.is_empty() && lines > LINES_BEFORE_FEATURE_TEST_EXITS {
                answers.truncate(1);
            }
            let picked = choices.pick(&answers);
            waiting.extend(
                picked
                    .split(',')
                    .flat_map(|word| accounts.lines_for_word(word, choices)),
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
    Ok(PlayedGame {
        before,
        after,
        ..played
    })
}

/// Returns the answers to `question` that the scope allows. The answers that use a feature in
/// `scope.focus` are listed three times, so that they are chosen more often.
fn allowed_answers(question: &str, scope: &Scope, needed: &[&str]) -> Vec<&'static str> {
    let first_row = ANSWER_TABLE.iter().find(|row| question.contains(row.0));
    let part = first_row.map_or("", |row| row.0);
    let mut answers = Vec::new();
    for (_, feature, listed) in ANSWER_TABLE.iter().filter(|row| row.0 == part) {
        if feature.is_empty() || scope.may_use(feature, needed) {
            let times = if scope.must_test(feature) { 3 } else { 1 };
            answers.extend(Vec::from_iter(listed.split('|')).repeat(times));
        }
    }
    answers
}

/// The accounts of one session. Each account is written as `name;password`.
struct Accounts {
    agent: String,
    admin: String,
    /// This account does not exist until the bot registers it.
    newcomer: String,
}

impl Accounts {
    /// Returns the lines to type for one word of [`ANSWER_TABLE`].
    fn lines_for_word(&self, word: &str, choices: &mut Choices) -> Vec<String> {
        let account = match word {
            "AGENT" => &self.agent,
            "ADMIN" => &self.admin,
            "NEWCOMER" => &self.newcomer,
            "NAME" => return vec![choices.random_name()],
            "NUMBER" => return vec![(1 + choices.number_below(60)).to_string()],
            _ => return vec![word.to_string()],
        };
        account.split(';').map(String::from).collect()
    }
}

fn random_account(choices: &mut Choices) -> String {
    format!("{};{}", choices.random_name(), choices.random_name())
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
