//! Every reason for which a rule can refuse an action.
//!
//! A refusal is an enum variant and not a string, so a test can compare it easily. `Display` gives
//! the message for the player.

use std::fmt;

use super::limits::MAX_NAME_CHARS;
use super::monster::MAX_LEVEL;

/// Why the rules of the game do not allow what the player tried to do.
#[derive(Debug, PartialEq)]
pub enum Refusal {
    BadUsername,
    UsernameTaken,
    EmptyPassword,
    NoSpecies,
    NoIdLeft,
    UnknownUser,
    WrongPassword,
    EmptyInventory,
    NoMonster,
    NoPotions,
    LacksItem,
    PotionUsed,
    PotionUseless,
    BallInArena,
    AlreadyOwned,
    NothingOnSale,
    AllOnSale,
    TooLittleStock { stock: u64 },
    TooLittleOc { cost: u128, oc: u64 },
    TopLevel,
    NotListed,
    AlreadyOnSale,
    BadSpeciesName,
    SpeciesNameTaken,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Refusal::BadUsername => {
                write!(f, "A username is 1-{MAX_NAME_CHARS} of A-Z a-z 0-9 _ -.")
            }
            Refusal::UsernameTaken => write!(f, "That username is taken."),
            Refusal::EmptyPassword => write!(f, "A password cannot be empty."),
            Refusal::NoSpecies => write!(f, "This world has no species yet. An admin can add one."),
            Refusal::NoIdLeft => write!(f, "This world has no id left for a new entry."),
            Refusal::UnknownUser => write!(f, "Nobody has that username."),
            Refusal::WrongPassword => write!(f, "Wrong password."),
            Refusal::EmptyInventory => write!(f, "Your inventory is empty."),
            Refusal::NoMonster => write!(f, "You have no monster."),
            Refusal::NoPotions => write!(f, "You have no potions. The shop sells them."),
            Refusal::LacksItem => write!(f, "You have none of those."),
            Refusal::PotionUsed => {
                write!(f, "That potion works once a fight, and you have used it.")
            }
            Refusal::PotionUseless => write!(f, "That potion would change nothing."),
            Refusal::BallInArena => write!(f, "Balls are not allowed in the arena."),
            Refusal::AlreadyOwned => write!(f, "You already own that species."),
            Refusal::NothingOnSale => write!(f, "Nothing of that kind is on sale."),
            Refusal::AllOnSale => write!(f, "Nothing of that kind is left to add."),
            Refusal::TooLittleStock { stock } => write!(f, "The shop has {stock} in stock."),
            Refusal::TooLittleOc { cost, oc } => {
                write!(f, "That costs {cost} OC. You have {oc} OC.")
            }
            Refusal::TopLevel => write!(f, "That monster is at level {MAX_LEVEL}, the highest."),
            Refusal::NotListed => write!(f, "That is not in the list."),
            Refusal::AlreadyOnSale => write!(f, "That is on sale already."),
            Refusal::BadSpeciesName => write!(
                f,
                "A name is 1-{MAX_NAME_CHARS} characters, with no control characters."
            ),
            Refusal::SpeciesNameTaken => write!(f, "That name is taken."),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_prints_with_its_numbers() {
        let refusal = Refusal::TooLittleOc { cost: 500, oc: 20 };
        assert_eq!(refusal.to_string(), "That costs 500 OC. You have 20 OC.");
    }
}
