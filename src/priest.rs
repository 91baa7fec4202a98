//! The game priest (The Priest Life Cycle). In each turn the priest uses one skill. Then an attack
//! called Arrow Rain hits the party, which is the group of heroes.
//!
//! Where the assignment is unclear, we chose these rules. A hit does at least 1 damage. HP never
//! goes below 0. Nobody dies, so every turn is played, and AreaHeal also heals a member with 0 HP.
//!
//! All the input is read before the first turn, so that bad input never prints a part of the
//! answer.

use std::collections::VecDeque;
use std::io::{BufRead, Write};

use crate::error::Error;
use crate::lines::{Line, Lines, MAX_LINE_BYTES};
use crate::text::{printable, quoted};

/// What `priest --help` prints.
pub const HELP: &str = "\
The Priest Life Cycle: prints a party's HP after each skill and each Arrow Rain.

Usage: priest           asks for each value
       priest < INPUT   reads the values from a file

The input is the party size (1-9), each member's VIT (1-99), Arrow Rain's ATK
(1-1000000000), the number of turns (1-9), and one skill a turn: AreaHeal,
Angelus or DivineShield. For example: 2  25 35  200  1  Angelus";

const AREA_HEAL_HP: u32 = 200;

/// Reads a battle from `input`, plays it, and writes the party's HP after each event to `output`.
///
/// ```
/// let mut output = Vec::new();
/// game_katas::priest::run("1  30  50  1  Angelus".as_bytes(), &mut output).unwrap();
/// assert_eq!(output, b"StartHP: 700/700\nAngelus: 875/875\nArrowRain: 835/875\nGameEnd\n");
/// ```
pub fn run(input: impl BufRead, mut output: impl Write) -> Result<(), Error> {
    let battle = read_battle(Words::new(input, None))?;
    write!(output, "{}", play(battle)).map_err(Error::Output)
}

/// The same as [`run`], for a person who types the input. It writes a question for each value to
/// `questions`, and asks again after a bad value.
pub fn run_with_questions(
    input: impl BufRead,
    mut output: impl Write,
    mut questions: impl Write,
) -> Result<(), Error> {
    let battle = read_battle(Words::new(input, Some(&mut questions)))?;
    write!(output, "{}", play(battle)).map_err(Error::Output)
}

#[derive(Debug)]
struct Battle {
    /// The priest is the first member.
    party: Vec<Member>,
    atk: u32,
    skills: Vec<Skill>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Skill {
    AreaHeal,
    Angelus,
    DivineShield,
}

impl Skill {
    fn name(self) -> &'static str {
        match self {
            Skill::AreaHeal => "AreaHeal",
            Skill::Angelus => "Angelus",
            Skill::DivineShield => "DivineShield",
        }
    }
}

#[derive(Debug)]
struct Member {
    hp: u32,
    max_hp: u32,
    def: u32,
    blessed: bool,
}

impl Member {
    fn new(vit: u32) -> Member {
        let max_hp = 100 + 20 * vit;
        Member {
            hp: max_hp,
            max_hp,
            def: vit / 3,
            blessed: false,
        }
    }

    fn heal(&mut self) {
        self.hp = (self.hp + AREA_HEAL_HP).min(self.max_hp);
    }

    fn bless(&mut self) {
        if !self.blessed {
            self.max_hp += self.max_hp / 4;
            self.hp += self.hp / 4;
            self.blessed = true;
        }
    }

    fn take_hit(&mut self, atk: u32) {
        // A `u32` cannot be negative. `saturating_sub` gives 0 if the result would be below 0.
        let damage = atk.saturating_sub(self.def).max(1);
        self.hp = self.hp.saturating_sub(damage);
    }
}

/// Plays every turn, and gives the text to print.
fn play(battle: Battle) -> String {
    let mut party = battle.party;
    let mut report = hp_line("StartHP", &party);
    for skill in battle.skills {
        for member in &mut party {
            match skill {
                Skill::AreaHeal => member.heal(),
                Skill::Angelus => member.bless(),
                Skill::DivineShield => {}
            }
        }
        report += &hp_line(skill.name(), &party);

        let first_hit = if skill == Skill::DivineShield { 1 } else { 0 };
        for member in &mut party[first_hit..] {
            member.take_hit(battle.atk);
        }
        report += &hp_line("ArrowRain", &party);
    }
    report + "GameEnd\n"
}

fn hp_line(event: &str, party: &[Member]) -> String {
    let mut line = format!("{event}:");
    for member in party {
        line += &format!(" {}/{}", member.hp, member.max_hp);
    }
    line + "\n"
}

fn read_battle(mut words: Words<'_, impl BufRead>) -> Result<Battle, Error> {
    let size = words.number("Party size?", "the party size", 9)?;
    let mut party = Vec::new();
    for member in 1..=size {
        let vit = words.number(&format!("VIT of member {member}?"), "a VIT", 99)?;
        party.push(Member::new(vit));
    }
    let atk = words.number("ATK of Arrow Rain?", "the ATK", 1_000_000_000)?;
    let turns = words.number("Number of turns?", "the number of turns", 9)?;
    let mut skills = Vec::new();
    for turn in 1..=turns {
        skills.push(words.skill(turn)?);
    }
    Ok(Battle { party, atk, skills })
}

/// Reads the input one word at a time. It reads a new line only when it needs another word. So a
/// person who types the input sees the output right after the last skill.
struct Words<'a, R> {
    lines: Lines<R>,
    /// The words of the last line that have not been used yet.
    waiting: VecDeque<String>,
    /// Where to write questions. It is `None` when the input comes from a file or a pipe.
    questions: Option<&'a mut dyn Write>,
}

impl<'a, R: BufRead> Words<'a, R> {
    fn new(input: R, questions: Option<&'a mut dyn Write>) -> Self {
        Words {
            lines: Lines::new(input),
            waiting: VecDeque::new(),
            questions,
        }
    }

    fn number(&mut self, question: &str, what: &str, max: u32) -> Result<u32, Error> {
        let question = format!("{question} (1-{max})");
        let expected = format!("{what} (1-{max})");
        loop {
            let word = self.word(&question, &expected)?;
            match word.parse() {
                Ok(number) if (1..=max).contains(&number) => return Ok(number),
                _ => self.reject(&quoted(&word), &expected)?,
            }
        }
    }

    fn skill(&mut self, turn: u32) -> Result<Skill, Error> {
        let names = "AreaHeal, Angelus or DivineShield";
        let question = format!("Skill for turn {turn}? ({names})");
        let expected = format!("a skill ({names})");
        loop {
            let word = self.word(&question, &expected)?;
            for skill in [Skill::AreaHeal, Skill::Angelus, Skill::DivineShield] {
                if word.eq_ignore_ascii_case(skill.name()) {
                    return Ok(skill);
                }
            }
            self.reject(&quoted(&word), &expected)?;
        }
    }

    fn word(&mut self, question: &str, expected: &str) -> Result<String, Error> {
        loop {
            if let Some(word) = self.waiting.pop_front() {
                return Ok(word);
            }
            self.say(question)?;
            match self.lines.read(b"\n")? {
                Line::Text(line) => {
                    // Ignore any text after `//`. People paste the assignment's example input,
                    // which has such a comment on each line.
                    let comment_start = line.find("//").unwrap_or(line.len());
                    for word in line[..comment_start].split_whitespace() {
                        self.waiting.push_back(word.to_string());
                    }
                }
                Line::TooLong => self.reject(&format!("over {MAX_LINE_BYTES} bytes"), expected)?,
                Line::End => return Err(self.mistake("the end of the input", expected)),
            }
        }
    }

    /// Handles a bad value. If the input comes from a file, this returns an error. If a person is
    /// typing, this prints a message and discards the rest of the line, so that they can try again.
    fn reject(&mut self, found: &str, expected: &str) -> Result<(), Error> {
        if self.questions.is_none() {
            return Err(self.mistake(found, expected));
        }
        self.waiting.clear();
        self.say(&format!("You typed {found}. Please type {expected}."))
    }

    fn say(&mut self, line: &str) -> Result<(), Error> {
        if let Some(questions) = &mut self.questions {
            writeln!(questions, "{}", printable(line)).map_err(Error::Output)?;
            questions.flush().map_err(Error::Output)?;
        }
        Ok(())
    }

    fn mistake(&self, found: &str, expected: &str) -> Error {
        Error::Input(format!(
            "line {}: found {found}, expected {expected}",
            self.lines.line_number
        ))
    }
}
