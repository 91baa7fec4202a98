//! Prints tables and monster cards, for several screens. A card is a monster's picture with its
//! name, level, attack, defence and HP.

use crate::console::Console;
use crate::owca::rules::monster::{Monster, Species, Stats};

/// The pictures of the monsters. A species uses the picture at index `id % 6`.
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

/// Prints a monster's picture, with its name, level, attack, defence and HP beside it.
pub fn card(console: &mut Console<'_>, monster: &Monster) {
    let number = monster.species.id.0 % PICTURES.len() as u64;
    let picture = PICTURES[number as usize];
    let Stats { atk, def, hp } = monster.stats();
    console.say(format!(" {}  {}", picture[0], title(monster)));
    console.say(format!(" {}  ATK {atk}, DEF {def}", picture[1]));
    console.say(format!(" {}  HP {hp}", picture[2]));
}

pub fn title(monster: &Monster) -> String {
    format!("{}, level {}", monster.species.name, monster.level)
}

/// Makes a table's row: `row![1, "Ant"]` becomes `vec![1.to_string(), "Ant".to_string()]`. It is a
/// macro because a function cannot take any number of values of any types.
macro_rules! row {
    ($($cell:expr),*) => { vec![$($cell.to_string()),*] };
}

/// Prints a table of monsters, numbered from 1.
pub fn monsters(console: &mut Console<'_>, monsters: &[Monster]) {
    let mut rows = vec![row!["No", "Monster", "Level", "ATK", "DEF", "HP"]];
    for (index, monster) in monsters.iter().enumerate() {
        let name = &monster.species.name;
        let Stats { atk, def, hp } = monster.stats();
        rows.push(row![index + 1, name, monster.level, atk, def, hp]);
    }
    table(console, &rows);
}

/// Prints a table of species. Each row has the id, name, attack, defence and HP that are written in
/// `monster.csv`.
pub fn species(console: &mut Console<'_>, species: &[Species]) {
    let mut rows = vec![row!["ID", "Monster", "ATK", "DEF", "HP"]];
    rows.extend(species.iter().map(species_row));
    table(console, &rows);
}

pub fn species_row(species: &Species) -> Vec<String> {
    let Stats { atk, def, hp } = species.base;
    row![species.id.0, species.name, atk, def, hp]
}

/// Prints `rows` as a table. The first row is the heading. The lines are built one column at a
/// time, because a column must be as wide as its widest cell.
pub fn table(console: &mut Console<'_>, rows: &[Vec<String>]) {
    let mut lines = vec![String::new(); rows.len()];
    for column in 0..rows[0].len() {
        let cells: Vec<&String> = rows.iter().map(|row| &row[column]).collect();
        let widths = cells.iter().map(|cell| cell.chars().count());
        let width = widths.max().unwrap_or(0);
        let all_numbers = cells[1..].iter().all(|cell| cell.parse::<u64>().is_ok());
        for (line, cell) in lines.iter_mut().zip(cells) {
            let padding = " ".repeat(width - cell.chars().count());
            if all_numbers {
                *line += &format!("  {padding}{cell}");
            } else {
                *line += &format!("  {cell}{padding}");
            }
        }
    }
    for line in lines {
        console.say(line.trim_end());
    }
}
