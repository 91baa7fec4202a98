//! The four items (feature F06): three potions, and a ball that catches monsters. `fighter.rs` has
//! the rules for the potions, and `fight.rs` has the rules for the ball.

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

    /// The item's number in menus, from 1 to 4. A player may type it instead of the item's name.
    pub fn number(self) -> usize {
        // Rust numbers an enum's variants from 0, in the order in which they are written.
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
