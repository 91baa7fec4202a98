//! What several screens draw: tables, and a monster's card.

use crate::console::Console;
use crate::owca::rules::{Monster, Species, Stats};

/// A species gets one by its id.
#[rustfmt::skip]
const PICTURES: [[&str; 3]; 6] = [
    [r" \\_^_// ",
     r" (>o o<) ",
     r"  /vvv\~ "],
    [r"  /\^/\  ",
     r" (=o.o=) ",
     r"  (m m)~ "],
    [r"  .-@-.  ",
     r" (_o_o_) ",
     r"  d   b  "],
    [r"  \\ //  ",
     r"  (o,o)  ",
     r" *(u u)* "],
    [r" \ ,,, / ",
     r" -(o o)- ",
     r" / ''' \ "],
    [r" _/---\_ ",
     r" ( O O ) ",
     r"  \WWW/  "],
];

pub fn card(console: &mut Console<'_>, monster: &Monster) {
    let picture = PICTURES[(monster.species.id.0 % PICTURES.len() as u64) as usize];
    let Stats { atk, def, hp } = monster.stats();
    console.say(format!(" {}  {}", picture[0], title(monster)));
    console.say(format!(" {}  ATK {atk}, DEF {def}", picture[1]));
    console.say(format!(" {}  HP {hp}", picture[2]));
}

pub fn title(monster: &Monster) -> String {
    format!("{}, level {}", monster.species.name, monster.level)
}

/// A table's row, from values of any types that print.
macro_rules! row {
    ($($cell:expr),*) => { vec![$($cell.to_string()),*] };
}

/// Monsters, numbered from 1.
pub fn monsters(console: &mut Console<'_>, monsters: &[Monster]) {
    let rows = monsters.iter().zip(1..).map(|(monster, number)| {
        let Stats { atk, def, hp } = monster.stats();
        row![number, monster.species.name, monster.level, atk, def, hp]
    });
    table(
        console,
        row!["No", "Monster", "Level", "ATK", "DEF", "HP"],
        rows,
    );
}

/// Species, by id.
pub fn species<'a>(console: &mut Console<'_>, species: impl IntoIterator<Item = &'a Species>) {
    let rows = species
        .into_iter()
        .map(|s| row![s.id.0, s.name, s.base.atk, s.base.def, s.base.hp]);
    table(console, row!["ID", "Monster", "ATK", "DEF", "HP"], rows);
}

/// Each column is as wide as its widest cell. One that holds only numbers lines up on the right.
pub fn table(
    console: &mut Console<'_>,
    heading: Vec<String>,
    body: impl IntoIterator<Item = Vec<String>>,
) {
    let mut rows = vec![heading];
    rows.extend(body);
    let mut lines = vec![String::new(); rows.len()];
    for column in 0..rows[0].len() {
        let width = rows
            .iter()
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0);
        let all_numbers = rows[1..]
            .iter()
            .all(|row| row[column].parse::<u64>().is_ok());
        for (line, row) in lines.iter_mut().zip(&rows) {
            let cell = &row[column];
            let padding = " ".repeat(width - cell.chars().count());
            *line += &if all_numbers {
                format!("  {padding}{cell}")
            } else {
                format!("  {cell}{padding}")
            };
        }
    }
    for line in lines {
        console.say(line.trim_end());
    }
}
