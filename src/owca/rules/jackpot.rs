//! The jackpot machine. A spin returns at most 462.2 OC of its 500 on average, so it prints no
//! money.

use super::{Monster, Refusal, Species, UserId, World};
use crate::rng::Lcg;

pub const SPIN_PRICE: u64 = 500;
/// What three alike pay an agent who owns every species.
pub const COLLECTOR_PRIZE: u64 = 2000;

#[derive(Clone, Copy, PartialEq)]
pub struct Symbol {
    pub name: &'static str,
    pub percent: u64,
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

pub struct Spin {
    pub reels: [Symbol; 3],
    pub prize: Prize,
}

pub enum Prize {
    Coins(u64),
    Monster(Monster),
    Collector,
}

impl World {
    pub(crate) fn spin(&mut self, agent: UserId, rng: &mut Lcg) -> Result<Spin, Refusal> {
        self.pay(agent, SPIN_PRICE.into())?;
        let reels = [reel(rng), reel(rng), reel(rng)];
        let prize = if reels == [reels[0]; 3] {
            self.jackpot(agent, rng)
        } else {
            Prize::Coins(reels.iter().map(|symbol| symbol.oc).sum())
        };
        match &prize {
            Prize::Coins(oc) => self.earn(agent, *oc),
            Prize::Monster(monster) => self.give_monster(agent, monster),
            Prize::Collector => self.earn(agent, COLLECTOR_PRIZE),
        }
        Ok(Spin { reels, prize })
    }

    fn jackpot(&self, agent: UserId, rng: &mut Lcg) -> Prize {
        let owned = self.collection(agent);
        let missing: Vec<&Species> = self
            .species
            .iter()
            .filter(|s| !owned.contains(&s.id))
            .collect();
        match rng.pick(&missing) {
            Some(species) => Prize::Monster(species.at_level(1)),
            None => Prize::Collector,
        }
    }
}

/// The symbols share the draws from 0 to 99, in order.
fn reel(rng: &mut Lcg) -> Symbol {
    let mut draw = rng.below(100);
    for symbol in SYMBOLS {
        if draw < symbol.percent {
            return symbol;
        }
        draw -= symbol.percent;
    }
    unreachable!("the percentages add up to 100")
}
