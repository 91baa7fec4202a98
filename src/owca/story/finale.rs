//! The rules of the finale: three monsters a side, and Dr. Spakbor's orders known a round ahead.
//!
//! The stats of his monsters are computed from the team's stats at level 1. So the fight is equally
//! long and fair in every world, and every level that the agent has paid for is an advantage.

use crate::owca::rules::monster::{Monster, Species, SpeciesId, Stats, MAX_DEF};
use crate::owca::rules::{fight::Event, fighter::Fighter};
use crate::rng::Lcg;

/// One of Dr. Spakbor's monsters.
struct Enemy {
    name: &'static str,
    picture: u64,
    /// How many of the team's usual hits knock it out.
    hits_to_fall: u64,
    big_hits: [Order; 2],
}

#[rustfmt::skip]
const ENEMIES: [Enemy; 3] = [
    Enemy { name: "Sludgehammer", picture: 5, hits_to_fall: 5, big_hits: [Order::Smash; 2] },
    Enemy { name: "Drizzlezap", picture: 4, hits_to_fall: 5, big_hits: [Order::Ray; 2] },
    Enemy { name: "Mudzilla", picture: 0, hits_to_fall: 8, big_hits: [Order::Smash, Order::Ray] },
];
/// How many enemy jabs knock out the whole team.
const JABS_TO_LOSE: u64 = 14;
/// No fighter is weaker than this. A save may hold one with no ATK, which could never win.
const LEAST_STATS: Stats = Stats {
    atk: 10,
    def: 0,
    hp: 50,
};

/// What his monster will do after the agent's move.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Order {
    Jab,
    Smash,
    Ray,
    /// No hit. After a guarded smash, Dr. Spakbor is too angry to give an order.
    Rant,
}

/// The moves that take a turn. A potion takes none, as in any fight.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum FinaleMove {
    Attack,
    Guard,
    /// The next monster starts to fight, and the current one goes to the end of the line.
    Switch,
}

/// On each side the first monster fights, and the others wait in line. One that falls is taken out.
#[derive(Debug)]
pub struct Finale {
    pub team: Vec<Fighter>,
    pub enemies: Vec<Fighter>,
    pub order: Order,
}

impl Finale {
    /// The team is the three monsters of the highest level. Agent P lends any that are missing.
    pub fn new(mut monsters: Vec<Monster>) -> Finale {
        monsters.sort_by_key(|monster| std::cmp::Reverse(monster.level));
        monsters.truncate(3);
        for name in &["Bowtiger", "Trenchcoati", "Fedorat"][monsters.len()..] {
            let like_the_first = monsters
                .first()
                .map_or(LEAST_STATS, |first| first.species.base);
            monsters.push(invent(name, 1, like_the_first).at_level(2));
        }

        let (mut team, mut team_hp, mut weighted_atk) = (Vec::new(), 0, 0);
        for mut monster in monsters {
            let base = &mut monster.species.base;
            (base.atk, base.hp) = (base.atk.max(LEAST_STATS.atk), base.hp.max(LEAST_STATS.hp));
            // The damage that it takes to knock this one out, counting what its DEF blocks.
            let effective_hp = base.hp * 100 / (100 - base.def.min(MAX_DEF));
            team_hp += effective_hp;
            weighted_atk += u128::from(base.atk) * u128::from(effective_hp);
            team.push(Fighter::new(monster));
        }
        // The team's average ATK, in which a monster that lasts twice as long counts twice.
        let usual_hit = (weighted_atk / u128::from(team_hp)) as u64;
        // His monsters are at level 5, which multiplies each base stat by 1.4.
        let base_for = |stat: u64| stat * 10 / 14;
        let mut enemies = Vec::new();
        for enemy in ENEMIES {
            let atk = base_for(team_hp / JABS_TO_LOSE);
            let hp = base_for(usual_hit * enemy.hits_to_fall);
            let species = invent(enemy.name, enemy.picture, Stats { atk, def: 0, hp });
            enemies.push(Fighter::new(species.at_level(5)));
        }
        Finale {
            team,
            enemies,
            order: Order::Jab,
        }
    }

    pub fn can_switch(&self) -> bool {
        self.team.len() > 1
    }

    pub fn is_lost(&self) -> bool {
        self.team.is_empty()
    }

    /// Plays one round. The agent moves first, so an enemy that falls never carries out its order.
    pub fn play(&mut self, chosen: FinaleMove, rng: &mut Lcg) -> Vec<Event> {
        let mut events = Vec::new();
        match chosen {
            FinaleMove::Attack => {
                events.push(Event::YouHit(self.team[0].hit(&mut self.enemies[0], rng)))
            }
            FinaleMove::Guard => {}
            FinaleMove::Switch => self.team.rotate_left(1),
        }
        // A copy, so that the order changes its ATK for this one hit only.
        let mut enemy = self.enemies[0].clone();
        enemy.atk = enemy.atk / 100 * attack_percent(self.order, chosen);
        if enemy.is_standing() && enemy.atk > 0 {
            events.push(Event::EnemyHit(enemy.hit(&mut self.team[0], rng)));
        }

        // After a jab, the next order is a big hit two times out of three. After any other order,
        // it is a jab.
        let fallen = ENEMIES.len() - self.enemies.len();
        let [one, other] = ENEMIES[fallen].big_hits;
        self.order = match (self.order, chosen) {
            (Order::Smash, FinaleMove::Guard) => Order::Rant,
            (Order::Jab, _) if enemy.is_standing() => {
                [one, other, Order::Jab][rng.below(3) as usize]
            }
            _ => Order::Jab,
        };
        self.team.retain(Fighter::is_standing);
        self.enemies.retain(Fighter::is_standing);
        events
    }
}

/// How hard an order hits, in percent of the enemy's ATK.
fn attack_percent(order: Order, chosen: FinaleMove) -> u64 {
    match (order, chosen) {
        (Order::Rant, _) | (Order::Ray, FinaleMove::Switch) => 0,
        (_, FinaleMove::Guard) => 80,
        (Order::Jab, _) => 100,
        (Order::Smash | Order::Ray, _) => 400,
    }
}

/// A species that is in no save. Its id only chooses its picture.
fn invent(name: &str, picture: u64, base: Stats) -> Species {
    let (id, name) = (SpeciesId(picture), name.to_string());
    Species { id, name, base }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ant(level: u64) -> Monster {
        let (atk, def, hp) = (20, 10, 100);
        invent("Ant", 1, Stats { atk, def, hp }).at_level(level)
    }

    /// Plays one round with three Ants, and gives the finale as it then stands.
    fn after(order: Order, chosen: FinaleMove) -> Finale {
        let mut finale = Finale::new(vec![ant(3), ant(2), ant(1)]);
        finale.order = order;
        finale.play(chosen, &mut Lcg::new(1));
        finale
    }

    #[test]
    fn a_guarded_smash_hurts_far_less_and_wins_a_free_round() {
        let (guarded, hit) = (
            after(Order::Smash, FinaleMove::Guard),
            after(Order::Smash, FinaleMove::Switch),
        );
        assert!(guarded.team[0].hp_lost < 25);
        assert!(hit.team[0].hp_lost > 50);
        assert_eq!(guarded.order, Order::Rant);
        assert_eq!(after(Order::Rant, FinaleMove::Attack).team[0].hp_lost, 0);
    }

    #[test]
    fn the_ray_misses_a_team_that_switches() {
        let finale = after(Order::Ray, FinaleMove::Switch);
        assert_eq!(finale.team[0].monster, ant(2));
        assert!(finale.team.iter().all(|fighter| fighter.hp_lost == 0));
    }

    #[test]
    fn an_enemy_that_falls_does_not_carry_out_its_order() {
        let mut finale = Finale::new(vec![ant(1)]);
        (finale.order, finale.enemies[0].hp) = (Order::Smash, 1);
        let events = finale.play(FinaleMove::Attack, &mut Lcg::new(1));
        assert!(matches!(events[..], [Event::YouHit(_)]));
        assert_eq!((finale.enemies.len(), finale.order), (2, Order::Jab));
    }

    #[test]
    fn the_three_of_the_highest_level_go_in() {
        let team = Finale::new([2, 1, 5, 3].map(ant).to_vec()).team;
        let levels: Vec<u64> = team.iter().map(|fighter| fighter.monster.level).collect();
        assert_eq!(levels, [5, 3, 2]);
    }
}
