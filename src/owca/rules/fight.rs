//! One monster in one fight: hits (F05) and potions (F06).
//!
//! A potion makes DEF 10 into 10.5. Floating point would round that differently from one solution
//! to the next, so a fighter counts ATK and DEF in hundredths, as whole numbers.

use super::{Item, Monster, Refusal, UserId, World, MAX_DEF};
use crate::rng::Lcg;

const POTION_PERCENT: u64 = 105;

/// A monster as it stands in a fight. Nothing here outlasts the fight.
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
    drunk: Vec<Item>,
}

pub struct Hit {
    pub roll: u64,
    pub damage: u64,
}

/// `ATK x roll% x (100 - DEF)%`, rounded up once. `atk` and `def` are in hundredths.
///
/// ```
/// use game_katas::owca::damage;
///
/// assert_eq!(damage(25_00, 120, 20_00), 24); // exactly 24
/// assert_eq!(damage(20_00, 90, 5_00), 18); // 17.1
/// ```
pub fn damage(atk: u64, roll: u64, def: u64) -> u64 {
    // ATK is in hundredths, the roll in percent, and DEF in hundredths of a percent.
    let scale = 100 * 100 * 10_000;
    let exact = u128::from(atk) * u128::from(roll) * u128::from(10_000 - def);
    // Division rounds down. Adding all but one of the divisor first makes it round up.
    ((exact + scale - 1) / scale) as u64
}

impl Fighter {
    pub fn new(monster: Monster) -> Fighter {
        let stats = monster.stats();
        Fighter {
            monster,
            atk: stats.atk * 100,
            def: stats.def * 100,
            hp: stats.hp,
            max_hp: stats.hp,
            hp_lost: 0,
            drunk: Vec::new(),
        }
    }

    pub fn stands(&self) -> bool {
        self.hp > 0
    }

    pub fn attack(&self, target: &mut Fighter, rng: &mut Lcg) -> Hit {
        let roll = 70 + rng.below(61);
        let damage = damage(self.atk, roll, target.def);
        let lost = damage.min(target.hp);
        target.hp -= lost;
        target.hp_lost += lost;
        Hit { roll, damage }
    }

    fn drink(&mut self, potion: Item) -> Result<(), Refusal> {
        if self.drunk.contains(&potion) {
            return Err(Refusal::PotionUsed);
        }
        let before = (self.atk, self.def, self.hp);
        // Before their one potion, ATK and DEF are whole, so `/ 100` loses nothing.
        match potion {
            Item::Strength => self.atk = self.atk / 100 * POTION_PERCENT,
            Item::Resilience => self.def = (self.def / 100 * POTION_PERCENT).min(MAX_DEF * 100),
            Item::Healing => self.hp = (self.hp + self.max_hp / 4).min(self.max_hp),
            Item::Ball => {}
        }
        if (self.atk, self.def, self.hp) == before {
            return Err(Refusal::PotionUseless);
        }
        self.drunk.push(potion);
        Ok(())
    }
}

impl World {
    pub(crate) fn give_potion(
        &mut self,
        agent: UserId,
        potion: Item,
        fighter: &mut Fighter,
    ) -> Result<(), Refusal> {
        self.has_item(agent, potion)?;
        fighter.drink(potion)?;
        self.use_item(agent, potion);
        Ok(())
    }
}
