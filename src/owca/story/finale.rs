//! The rules of the finale, the story's last fight. The agent's team of three monsters fights the
//! three monsters of Dr. Spakbor. In each round, Dr. Spakbor first shouts an "order", which says
//! what his monster will do. The player then chooses a move.
//!
//! The enemies' attack and HP are computed from the stats that the agent's monsters would have at
//! level 1. So stronger species meet stronger enemies, and the fight is fair with any species. But
//! higher levels do not make the enemies stronger, so buying levels helps the agent.

use crate::owca::rules::monster::{Monster, Species, SpeciesId, Stats, MAX_DEF};
use crate::owca::rules::{fight::Event, fighter::Fighter};
use crate::rng::Lcg;

/// One of the three monsters of Dr. Spakbor.
struct Enemy {
    name: &'static str,
    picture_id: u64,
    /// How many average hits beat this enemy, if the agent's monsters are at level 1.
    hits_to_beat: u64,
    big_hits: [EnemyMove; 2],
}

#[rustfmt::skip]
const ENEMIES: [Enemy; 3] = [
    Enemy { name: "Sludgehammer", picture_id: 5, hits_to_beat: 5, big_hits: [EnemyMove::Smash; 2] },
    Enemy { name: "Drizzlezap", picture_id: 4, hits_to_beat: 5, big_hits: [EnemyMove::Ray; 2] },
    Enemy { name: "Mudzilla", picture_id: 0, hits_to_beat: 8, big_hits: [EnemyMove::Smash, EnemyMove::Ray] },
];
/// How many ordinary enemy hits (jabs) beat all three of the agent's monsters, if those monsters
/// are at level 1.
const JABS_TO_LOSE: u64 = 14;
/// The minimum stats of the agent's monsters in this fight. A saved game may have a monster with
/// attack 0, which could never win.
const MIN_STATS: Stats = Stats {
    atk: 10,
    def: 0,
    hp: 50,
};

/// What the enemy will do after the agent's move. Dr. Spakbor shouts it as an order.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum EnemyMove {
    /// An ordinary hit.
    Jab,
    /// A big hit. The agent's best move against it is `Guard`.
    Smash,
    /// A big hit. It misses if the agent's move is `Switch`.
    Ray,
    /// The enemy does not hit, because Dr. Spakbor is too angry to give an order. This happens in
    /// the round after the agent uses `Guard` against a `Smash`.
    Rant,
}

/// The agent's moves that use a turn. Drinking a potion is not here, because it does not use a
/// turn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum FinaleMove {
    Attack,
    Guard,
    /// The agent's next monster starts to fight, and the current monster goes to the end of the
    /// team's list.
    Switch,
}

/// The state of the story's last fight. In each list, the first monster fights and the others wait.
/// A monster with 0 HP is removed from its list.
#[derive(Debug)]
pub struct Finale {
    pub team: Vec<Fighter>,
    pub enemies: Vec<Fighter>,
    pub enemy_move: EnemyMove,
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
            monsters.push(make_species(name, 1, like_the_first).at_level(2));
        }

        let (mut team, mut team_hp, mut weighted_atk) = (Vec::new(), 0, 0);
        for mut monster in monsters {
            let base = &mut monster.species.base;
            (base.atk, base.hp) = (base.atk.max(MIN_STATS.atk), base.hp.max(MIN_STATS.hp));
            // The total attack that is needed to beat this monster. For example, a defence of 50
            // blocks half of each hit, so a monster with 100 HP needs a total attack of 200.
            let effective_hp = base.hp * 100 / (100 - base.def.min(MAX_DEF));
            team_hp += effective_hp;
            weighted_atk += u128::from(base.atk) * u128::from(effective_hp);
            team.push(Fighter::new(monster));
        }
        // The team's average attack. A monster that survives longer hits more often. So each
        // monster's attack is weighted by its `effective_hp`.
        let usual_hit = (weighted_atk / u128::from(team_hp)) as u64;
        // The enemies are at level 5, where each stat is 1.4 times the species' base stat. This
        // closure divides a wanted stat by 1.4, to get the base stat.
        let base_for = |stat: u64| stat * 10 / 14;
        let mut enemies = Vec::new();
        for enemy in ENEMIES {
            let atk = base_for(team_hp / JABS_TO_LOSE);
            let hp = base_for(usual_hit * enemy.hits_to_beat);
            let species = make_species(enemy.name, enemy.picture_id, Stats { atk, def: 0, hp });
            enemies.push(Fighter::new(species.at_level(5)));
        }
        Finale {
            team,
            enemies,
            enemy_move: EnemyMove::Jab,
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
        enemy.atk = enemy.atk / 100 * attack_percent(self.enemy_move, chosen);
        if enemy.is_alive() && enemy.atk > 0 {
            events.push(Event::EnemyHit(enemy.hit(&mut self.team[0], rng)));
        }

        // Choose what the enemy does in the next round. After a `Jab`, the chance of a big hit is
        // 2 in 3. A new enemy starts with a `Jab`.
        let fallen = ENEMIES.len() - self.enemies.len();
        let [one, other] = ENEMIES[fallen].big_hits;
        self.enemy_move = match (self.enemy_move, chosen) {
            (EnemyMove::Smash, FinaleMove::Guard) => EnemyMove::Rant,
            (EnemyMove::Jab, _) if enemy.is_alive() => {
                [one, other, EnemyMove::Jab][rng.below(3) as usize]
            }
            _ => EnemyMove::Jab,
        };
        self.team.retain(Fighter::is_alive);
        self.enemies.retain(Fighter::is_alive);
        events
    }
}

/// The strength of the enemy's hit, in percent of the enemy's attack. It depends on the enemy's
/// `enemy_move` and on the agent's `chosen` move.
fn attack_percent(enemy_move: EnemyMove, chosen: FinaleMove) -> u64 {
    match (enemy_move, chosen) {
        (EnemyMove::Rant, _) | (EnemyMove::Ray, FinaleMove::Switch) => 0,
        (_, FinaleMove::Guard) => 80,
        (EnemyMove::Jab, _) => 100,
        (EnemyMove::Smash | EnemyMove::Ray, _) => 400,
    }
}

/// Makes a species only for this fight; it is never saved. Its id is used only to choose its
/// picture.
fn make_species(name: &str, picture_id: u64, base: Stats) -> Species {
    let (id, name) = (SpeciesId(picture_id), name.to_string());
    Species { id, name, base }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ant(level: u64) -> Monster {
        let (atk, def, hp) = (20, 10, 100);
        make_species("Ant", 1, Stats { atk, def, hp }).at_level(level)
    }

    /// Plays one round with a team of three Ants, and returns the state of the fight.
    fn finale_after_round(enemy_move: EnemyMove, chosen: FinaleMove) -> Finale {
        let mut finale = Finale::new(vec![ant(3), ant(2), ant(1)]);
        finale.enemy_move = enemy_move;
        finale.play(chosen, &mut Lcg::new(1));
        finale
    }

    #[test]
    fn a_guarded_smash_hurts_far_less_and_wins_a_free_round() {
        let (guarded, hit) = (
            finale_after_round(EnemyMove::Smash, FinaleMove::Guard),
            finale_after_round(EnemyMove::Smash, FinaleMove::Switch),
        );
        assert!(guarded.team[0].hp_lost < 25);
        assert!(hit.team[0].hp_lost > 50);
        assert_eq!(guarded.enemy_move, EnemyMove::Rant);
        assert_eq!(
            finale_after_round(EnemyMove::Rant, FinaleMove::Attack).team[0].hp_lost,
            0
        );
    }

    #[test]
    fn the_ray_misses_a_team_that_switches() {
        let finale = finale_after_round(EnemyMove::Ray, FinaleMove::Switch);
        assert_eq!(finale.team[0].monster, ant(2));
        assert!(finale.team.iter().all(|fighter| fighter.hp_lost == 0));
    }

    #[test]
    fn an_enemy_that_falls_does_not_carry_out_its_order() {
        let mut finale = Finale::new(vec![ant(1)]);
        (finale.enemy_move, finale.enemies[0].hp) = (EnemyMove::Smash, 1);
        let events = finale.play(FinaleMove::Attack, &mut Lcg::new(1));
        assert!(matches!(events[..], [Event::YouHit(_)]));
        assert_eq!(
            (finale.enemies.len(), finale.enemy_move),
            (2, EnemyMove::Jab)
        );
    }

    #[test]
    fn the_three_of_the_highest_level_go_in() {
        let team = Finale::new([2, 1, 5, 3].map(ant).to_vec()).team;
        let levels: Vec<u64> = team.iter().map(|fighter| fighter.monster.level).collect();
        assert_eq!(levels, [5, 3, 2]);
    }
}
