//! One monster in one fight: what a hit does to it (F05), and what a potion does (F06).
//!
//! A potion makes DEF 10 into 10.5. Floating point would round that differently from one solution
//! to the next, so a fighter counts ATK and DEF in hundredths, as a shop counts cents: 10.5 is kept
//! as the whole number 1050.

use std::ops::RangeInclusive;

use super::item::Item;
use super::monster::{Monster, MAX_DEF};
use super::refusal::Refusal;
use crate::rng::Lcg;

/// A hit has from 70% to 130% of its usual strength.
const ROLL_PERCENT: RangeInclusive<u64> = 70..=130;
/// Strength and resilience raise their stat to 105%.
const POTION_PERCENT: u64 = 105;

/// A monster during a fight. These values are forgotten when the fight ends.
#[derive(Debug, Clone, PartialEq)]
pub struct Fighter {
    pub monster: Monster,
    /// In hundredths.
    pub atk: u64,
    /// In hundredths.
    pub def: u64,
    pub hp: u64,
    pub max_hp: u64,
    /// All the HP lost so far, which healing does not undo.
    pub hp_lost: u64,
    potions_drunk: Vec<Item>,
}

/// One hit, with every number that went into it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hit {
    /// The attacker's ATK, in hundredths.
    pub atk: u64,
    /// In percent.
    pub roll: u64,
    /// The target's DEF, in hundredths.
    pub def: u64,
    pub damage: u64,
    pub hp_left: u64,
}

/// What a potion raised, and to what. ATK and DEF are in hundredths.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Boost {
    Atk(u64),
    Def(u64),
    Hp(u64),
}

/// `ATK x roll% x (100 - DEF)%`, rounded up once. `atk` and `def` are in hundredths.
/// Rust allows a `_` anywhere in a number: `25_00` is 2500, which stands for 25.00.
///
/// ```
/// use game_katas::owca::damage;
///
/// assert_eq!(damage(25_00, 120, 20_00), 24); // exactly 24
/// assert_eq!(damage(20_00, 90, 5_00), 18); // 17.1
/// ```
///
/// # Panics
///
/// In a debug build, if `def` is over 10,000, which is 100%, or the product overflows 128 bits.
pub fn damage(atk: u64, roll: u64, def: u64) -> u64 {
    // DEF is a percentage, so in hundredths a DEF that blocks everything is 100 x 100.
    let unblocked = 10_000 - def;
    // Multiply first and divide last, so that nothing is rounded on the way.
    let product = u128::from(atk) * u128::from(roll) * u128::from(unblocked);
    // 100 for ATK's hundredths, 100 for the roll's percent, and 10,000 for `unblocked`.
    let divisor = 100 * 100 * 10_000;
    // Division rounds down. Adding `divisor - 1` first makes it round up.
    ((product + divisor - 1) / divisor) as u64
}

impl Fighter {
    /// A monster at full HP.
    pub fn new(monster: Monster) -> Fighter {
        let stats = monster.stats();
        Fighter {
            monster,
            atk: stats.atk * 100,
            def: stats.def * 100,
            hp: stats.hp,
            max_hp: stats.hp,
            hp_lost: 0,
            potions_drunk: Vec::new(),
        }
    }

    pub fn is_standing(&self) -> bool {
        self.hp > 0
    }

    pub fn hit(&self, target: &mut Fighter, rng: &mut Lcg) -> Hit {
        let roll = rng.within(ROLL_PERCENT);
        let damage = damage(self.atk, roll, target.def);
        let lost = damage.min(target.hp);
        target.hp -= lost;
        target.hp_lost += lost;
        Hit {
            atk: self.atk,
            roll,
            def: target.def,
            damage,
            hp_left: target.hp,
        }
    }

    /// Each potion works once a fight, and only if it changes something.
    pub fn drink(&mut self, potion: Item) -> Result<Boost, Refusal> {
        if self.potions_drunk.contains(&potion) {
            return Err(Refusal::PotionUsed);
        }
        let before = (self.atk, self.def, self.hp);
        let boost = match potion {
            Item::Strength => {
                self.atk = raised(self.atk);
                Boost::Atk(self.atk)
            }
            Item::Resilience => {
                self.def = raised(self.def).min(MAX_DEF * 100);
                Boost::Def(self.def)
            }
            Item::Healing => {
                self.hp = (self.hp + self.max_hp / 4).min(self.max_hp);
                Boost::Hp(self.hp)
            }
            Item::Ball => return Err(Refusal::PotionUseless),
        };
        if (self.atk, self.def, self.hp) == before {
            return Err(Refusal::PotionUseless);
        }
        self.potions_drunk.push(potion);
        Ok(boost)
    }
}

/// A stat after a potion. Before the potion the stat is a whole number, so its hundredths divide by
/// 100 exactly.
fn raised(hundredths: u64) -> u64 {
    hundredths / 100 * POTION_PERCENT
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::owca::rules::examples::ant;

    #[test]
    fn hp_stops_at_0_but_the_damage_is_told_in_full() {
        let attacker = Fighter::new(ant().at_level(1));
        let mut target = attacker.clone();
        target.hp = 1;
        let hit = attacker.hit(&mut target, &mut Lcg::new(1));
        assert!(hit.damage >= 13, "ATK 20 x 70% x 90% is 12.6");
        assert_eq!((target.hp, target.hp_lost), (0, 1));
    }

    #[test]
    fn resilience_is_not_rounded_and_works_once() {
        let mut fighter = Fighter::new(ant().at_level(1));
        assert_eq!(fighter.drink(Item::Resilience), Ok(Boost::Def(1050)));
        assert_eq!(fighter.drink(Item::Resilience), Err(Refusal::PotionUsed));
    }

    #[test]
    fn healing_gives_a_quarter_back_and_is_refused_at_full_hp() {
        let mut fighter = Fighter::new(ant().at_level(1));
        assert_eq!(fighter.drink(Item::Healing), Err(Refusal::PotionUseless));
        fighter.hp = 10;
        assert_eq!(fighter.drink(Item::Healing), Ok(Boost::Hp(35)));
    }
}
