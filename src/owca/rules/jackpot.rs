//! The jackpot machine, a game of luck. It has three reels (wheels). After a spin, each reel shows
//! one of five symbols.
//!
//! A spin costs 500 coins (OC). On average it wins 462.2 coins or less, so a player who spins many
//! times loses money.

use super::monster::Monster;
use super::refusal::Refusal;
use super::world::{UserId, World};
use crate::rng::Lcg;

pub const SPIN_PRICE: u64 = 500;
/// The coins that an agent wins for three equal symbols, if the agent already owns every species.
pub const ALL_SPECIES_PRIZE: u64 = 2000;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Symbol {
    pub name: &'static str,
    /// The chance, in percent, that a reel shows this symbol.
    pub percent: u64,
    /// The coins that the agent wins for each reel that shows this symbol.
    pub oc: u64,
}

pub const SYMBOLS: [Symbol; 5] = [
    Symbol {
        name: "Hat",
        percent: 40,
        oc: 60,
    },
    Symbol {
        name: "Sword",
        percent: 25,
        oc: 80,
    },
    Symbol {
        name: "Shirt",
        percent: 15,
        oc: 120,
    },
    Symbol {
        name: "Trousers",
        percent: 15,
        oc: 170,
    },
    Symbol {
        name: "Watch",
        percent: 5,
        oc: 300,
    },
];

/// The result of playing the jackpot machine once.
#[derive(Debug, PartialEq)]
pub struct Spin {
    pub reels: [Symbol; 3],
    pub prize: Prize,
}

#[derive(Debug, PartialEq)]
pub enum Prize {
    Coins(u64),
    Monster(Monster),
    /// [`ALL_SPECIES_PRIZE`] coins, because the agent already owns every species.
    Collector,
}

impl World {
    pub fn spin(&mut self, agent: UserId, rng: &mut Lcg) -> Result<Spin, Refusal> {
        self.pay(agent, u128::from(SPIN_PRICE))?;
        let reels = [spin_reel(rng), spin_reel(rng), spin_reel(rng)];
        let prize = self.choose_prize(agent, reels, rng);
        match &prize {
            Prize::Coins(oc) => self.earn(agent, *oc),
            Prize::Monster(monster) => self.give_monster(agent, monster),
            Prize::Collector => self.earn(agent, ALL_SPECIES_PRIZE),
        }
        Ok(Spin { reels, prize })
    }

    fn choose_prize(&self, agent: UserId, reels: [Symbol; 3], rng: &mut Lcg) -> Prize {
        let [first, second, third] = reels;
        let three_alike = first == second && second == third;
        if !three_alike {
            return Prize::Coins(first.oc + second.oc + third.oc);
        }
        let owned = self.owned_species(agent);
        let mut missing = self.species.clone();
        missing.retain(|species| !owned.contains(&species.id));
        match rng.pick(&missing) {
            Some(species) => Prize::Monster(species.at_level(1)),
            None => Prize::Collector,
        }
    }
}

/// Chooses one reel's symbol with a random number from 0 to 99. The first 40 numbers mean Hat, the
/// next 25 mean Sword, and so on.
fn spin_reel(rng: &mut Lcg) -> Symbol {
    let draw = rng.below(100);
    let mut end_of_share = 0;
    for symbol in SYMBOLS {
        end_of_share += symbol.percent;
        if draw < end_of_share {
            return symbol;
        }
    }
    unreachable!("the percentages add up to 100")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::owca::rules::examples::{bee, small_world, ANN};

    #[test]
    fn a_spin_costs_500_and_pays_what_its_reels_show() {
        let mut world = small_world();
        // With the seed 42, the random numbers for the three reels are 0 (Hat), 63 and 48 (Sword).
        let spin = world.spin(ANN, &mut Lcg::new(42)).unwrap();
        let names = spin.reels.map(|symbol| symbol.name);
        assert_eq!(names, ["Hat", "Sword", "Sword"]);
        assert_eq!(world.user(ANN).oc, 1000 - 500 + 60 + 80 + 80);
    }

    #[test]
    fn three_alike_win_a_missing_species_while_there_is_one() {
        let (mut world, mut rng) = (small_world(), Lcg::new(1));
        let hats = [SYMBOLS[0]; 3];
        let prize = world.choose_prize(ANN, hats, &mut rng);
        assert_eq!(prize, Prize::Monster(bee().at_level(1)));
        world.give_monster(ANN, &bee().at_level(1));
        assert_eq!(world.choose_prize(ANN, hats, &mut rng), Prize::Collector);
    }
}
