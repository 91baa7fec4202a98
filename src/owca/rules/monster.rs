//! Species, and how a monster grows with its level (F05).
//!
//! Only a species' base stats are stored. A monster's own are worked out from those and its level
//! whenever they are needed, so the two can never disagree.

pub const MAX_LEVEL: u64 = 5;
/// DEF is the percentage of a hit that is blocked.
pub const MAX_DEF: u64 = 50;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct SpeciesId(pub u64);

#[derive(Debug, Clone, Copy, PartialEq, Hash)]
pub struct Stats {
    pub atk: u64,
    pub def: u64,
    pub hp: u64,
}

#[derive(Debug, Clone, PartialEq, Hash)]
pub struct Species {
    pub id: SpeciesId,
    pub name: String,
    pub base: Stats,
}

/// A species at a level. It holds a copy of the species: a reference would borrow the world, and
/// Rust would then let nothing in the world change for as long as the monster is kept.
#[derive(Debug, Clone, PartialEq)]
pub struct Monster {
    pub species: Species,
    pub level: u64,
}

/// A stat is 100% of its base at level 1, 110% at level 2, and so on, rounded down.
///
/// ```
/// use game_katas::owca::stat_at_level;
///
/// assert_eq!(stat_at_level(25, 1), 25);
/// assert_eq!(stat_at_level(25, 2), 27);
/// assert_eq!(stat_at_level(25, 5), 35);
/// ```
///
/// # Panics
///
/// In a debug build, if `base * (9 + level)` overflows. No stat that a save can hold does.
pub fn stat_at_level(base: u64, level: u64) -> u64 {
    let tenths = 9 + level;
    base * tenths / 10
}

impl Species {
    pub fn at_level(&self, level: u64) -> Monster {
        Monster {
            species: self.clone(),
            level,
        }
    }
}

impl Monster {
    pub fn stats(&self) -> Stats {
        let base = self.species.base;
        Stats {
            atk: stat_at_level(base.atk, self.level),
            def: stat_at_level(base.def, self.level).min(MAX_DEF),
            hp: stat_at_level(base.hp, self.level),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::owca::rules::examples::{ant, bee};

    #[test]
    fn each_level_adds_a_tenth_of_the_base() {
        let stats = ant().at_level(3).stats();
        assert_eq!((stats.atk, stats.def, stats.hp), (24, 12, 120));
    }

    #[test]
    fn def_stops_at_50() {
        assert_eq!(bee().at_level(3).stats().def, 48);
        assert_eq!(bee().at_level(4).stats().def, 50);
    }
}
