//! The four items (F06). What a potion does is in `fighter.rs`, and the ball in `fight.rs`.

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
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
        // An enum's variants count from 0, in the order in which they are written.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_potions_are_numbers_1_to_3_and_the_ball_is_4() {
        assert_eq!(Item::POTIONS.map(Item::number), [1, 2, 3]);
        assert_eq!(Item::Ball.number(), 4);
    }
}
