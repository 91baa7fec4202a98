//! The rules of the finale, the story's last fight. The agent's team of three monsters fights the
//! three monsters of Dr. Spakbor. The player sees each enemy move (an "order") before choosing a
//! move.
//!
//! The enemies' attack and HP are computed from the team's stats at level 1. So the fight is
//! equally long and fair with any species, and each level that the agent has bought is an
//! advantage.

use crate::owca::rules::monster::{Monster, Species, SpeciesId, Stats, MAX_DEF};
use crate::owca::rules::{fight::Event, fighter::Fighter};
use crate::rng::Lcg;

/// One of Dr. Spakbor's monsters.
struct Enemy {
    name: &'static str,
    picture: u64,
    /// How many average hits from the team at level 1 are needed to beat this enemy.
    hits_to_fall: u64,
    big_hits: [Order; 2],
}

#[rustfmt::skip]
const ENEMIES: [Enemy; 3] = [
    Enemy { name: "Sludgehammer", picture: 5, hits_to_fall: 5, big_hits: [Order::Smash; 2] },
    Enemy { name: "Drizzlezap", picture: 4, hits_to_fall: 5, big_hits: [Order::Ray; 2] },
    Enemy { name: "Mudzilla", picture: 0, hits_to_fall: 8, big_hits: [Order::Smash, Order::Ray] },
];
/// How many ordinary enemy hits (jabs) are needed to beat the whole team at level 1.
const JABS_TO_LOSE: u64 = 14;
/// The minimum stats of the agent's monsters in this fight. A saved game may have a monster with
/// attack 0, which could never win.
const MIN_STATS: Stats = Stats {
    atk: 10,
    def: 0,
    hp: 50,
};

/// Dr. Spakbor's order: what his monster will do after the agent's move.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Order {
    /// An ordinary hit.
    Jab,
    /// A big hit. The best answer is `Guard`.
    Smash,
    /// A big hit that misses if the agent answers with `Switch`.
    Ray,
    /// No hit. This comes after the agent answers a `Smash` with `Guard`, because Dr. Spakbor is
    /// then too angry to give an order.
    Rant,
}

/// The agent's moves that use a turn. Drinking a potion is not here, because it does not use a
/// turn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum FinaleMove {
    Attack,
    Guard,
    /// The next monster starts to fight, and the current one goes to the end of the line.
    Switch,
}

/// The state of the story's last fight. In each list, the first monster fights and the others wait.
/// A monster with 0 HP is removed from its list.
#[derive(Debug)]
pub struct Finale {
    pub team: Vec<Fighter>,
    pub enemies: Vec<Fighter>,
    pub order: Order,
}

impl Finale {
    /// Starts the fight with the agent's three monsters of the highest level. If the agent has
    /// fewer than three, extra monsters are added for this fight only.
    pub fn new(mut monsters: Vec<Monster>) -> Finale {
        monsters.sort_by_key(|monster| std::cmp::Reverse(monster.level));
        monsters.truncate(3);
        for name in &["Bowtiger", "Trenchcoati", "Fedorat"][monsters.len()..] {
            let like_the_first = monsters
                .first()
                .map_or(MIN_STATS, |first| first.species.base);
            monsters.push(invent_species(name, 1, like_the_first).at_level(2));
        }

        let (mut team, mut team_hp, mut weighted_atk) = (Vec::new(), 0, 0);
        for mut monster in monsters {
            let base = &mut monster.species.base;
            (base.atk, base.hp) = (base.atk.max(MIN_STATS.atk), base.hp.max(MIN_STATS.hp));
            // The total attack that is needed to beat this monster, including the part that its
            // defence blocks.
            let effective_hp = base.hp * 100 / (100 - base.def.min(MAX_DEF));
            team_hp += effective_hp;
            weighted_atk += u128::from(base.atk) * u128::from(effective_hp);
            team.push(Fighter::new(monster));
        }
        // The team's average attack. It is a weighted average: a monster with twice the
        // `effective_hp` has twice the weight.
        let usual_hit = (weighted_atk / u128::from(team_hp)) as u64;
        // The enemies are at level 5, where each stat is 1.4 times the base stat. So divide the
        // wanted stat by 1.4.
        let base_for = |stat: u64| stat * 10 / 14;
        let mut enemies = Vec::new();
        for enemy in ENEMIES {
            let atk = base_for(team_hp / JABS_TO_LOSE);
            let hp = base_for(usual_hit * enemy.hits_to_fall);
            let species = invent_species(enemy.name, enemy.picture, Stats { atk, def: 0, hp });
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

    /// Plays one round. The agent moves first, so an enemy that is beaten in this round does not
    /// hit.
    pub fn play(&mut self, chosen: FinaleMove, rng: &mut Lcg) -> Vec<Event> {
        let mut events = Vec::new();
        match chosen {
            FinaleMove::Attack => {
                events.push(Event::YouHit(self.team[0].hit(&mut self.enemies[0], rng)))
            }
            FinaleMove::Guard => {}
            FinaleMove::Switch => self.team.rotate_left(1),
        }
        // Use a copy of the enemy, so that its attack changes only for this one hit.
        let mut enemy = self.enemies[0].clone();
        enemy.atk = enemy.atk / 100 * attack_percent(self.order, chosen);
        if enemy.is_standing() && enemy.atk > 0 {
            events.push(Event::EnemyHit(enemy.hit(&mut self.team[0], rng)));
        }

        // Choose the next order. After `Jab`, it is a big hit with a chance of 2 in 3. After a
        // guarded `Smash`, it is `Rant`. Otherwise, and for a new enemy, it is `Jab`.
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

/// The strength of the enemy's hit, in percent of the enemy's attack. It depends on the enemy's
/// `order` and on the agent's `chosen` move.
fn attack_percent(order: Order, chosen: FinaleMove) -> u64 {
    match (order, chosen) {
        (Order::Rant, _) | (Order::Ray, FinaleMove::Switch) => 0,
        (_, FinaleMove::Guard) => 80,
        (Order::Jab, _) => 100,
        (Order::Smash | Order::Ray, _) => 400,
    }
}

/// Makes a species only for this fight; it is never saved. Its id is used only to choose its
/// picture.
fn invent_species(name: &str, picture: u64, base: Stats) -> Species {
    let (id, name) = (SpeciesId(picture), name.to_string());
    Species { id, name, base }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ant(level: u64) -> Monster {
        let (atk, def, hp) = (20, 10, 100);
        invent_species("Ant", 1, Stats { atk, def, hp }).at_level(level)
    }

    /// Plays one round with a team of three Ants, and returns the state of the fight.
    fn finale_after_round(order: Order, chosen: FinaleMove) -> Finale {
        let mut finale = Finale::new(vec![ant(3), ant(2), ant(1)]);
        finale.order = order;
        finale.play(chosen, &mut Lcg::new(1));
        finale
    }

    #[test]
    fn a_guarded_smash_hurts_far_less_and_wins_a_free_round() {
        let (guarded, hit) = (
            finale_after_round(Order::Smash, FinaleMove::Guard),
            finale_after_round(Order::Smash, FinaleMove::Switch),
        );
        assert!(guarded.team[0].hp_lost < 25);
        assert!(hit.team[0].hp_lost > 50);
        assert_eq!(guarded.order, Order::Rant);
        assert_eq!(
            finale_after_round(Order::Rant, FinaleMove::Attack).team[0].hp_lost,
            0
        );
    }

    #[test]
    fn the_ray_misses_a_team_that_switches() {
        let finale = finale_after_round(Order::Ray, FinaleMove::Switch);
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
