//! The four items (F06). What they do is in `fight.rs` and `battle.rs`.

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Item {
    Strength,
    Resilience,
    Healing,
    Ball,
}

impl Item {
    pub const ALL: [Item; 4] = [Item::Strength, Item::Resilience, Item::Healing, Item::Ball];
    pub const POTIONS: [Item; 3] = [Item::Strength, Item::Resilience, Item::Healing];

    /// What a player may type instead of its name.
    pub fn number(self) -> usize {
        self as usize + 1
    }

    pub fn name(self) -> &'static str {
        match self {
            Item::Strength => "strength",
            Item::Resilience => "resilience",
            Item::Healing => "healing",
            Item::Ball => "ball",
        }
    }

    pub fn effect(self) -> &'static str {
        match self {
            Item::Strength => "ATK x 1.05 for one fight",
            Item::Resilience => "DEF x 1.05 for one fight, up to 50",
            Item::Healing => "restores 25% of the maximum HP",
            Item::Ball => "may catch a wild monster",
        }
    }
}
