//! One fight, in a battle or in the arena: who hits when, and what each move costs.
//!
//! In each round, the player's monster moves first, and then the enemy may hit. The enemy makes no
//! choices, so one call can play a whole round. [`Fight::play`] takes the player's move, and
//! returns a list of what happened. The game prints that list, and a test can check it.

use super::fighter::{Boost, Fighter, Hit};
use super::item::Item;
use super::monster::Monster;
use super::refusal::Refusal;
use super::world::{UserId, World};
use crate::rng::Lcg;

/// The chance, in percent, that a ball catches a monster of level 1, 2, 3, 4 and 5.
const CATCH_PERCENT: [u64; 5] = [75, 50, 25, 10, 5];
/// The maximum number of rounds that one `auto` move plays. Without a limit, a fight between
/// monsters with huge HP would almost never end.
const AUTO_ROUNDS: usize = 100;

#[derive(Debug)]
pub struct Fight {
    pub agent: UserId,
    pub mine: Fighter,
    pub enemy: Fighter,
    venue: Venue,
    /// `None` until the fight is over.
    pub ending: Option<Ending>,
}

/// Where a fight takes place.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Venue {
    Wild,
    Arena,
}

/// What the agent chooses to do in a round.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Move {
    Attack,
    Drink(Item),
    Quit,
    Ball,
    /// Attack again and again.
    Auto,
}

/// One thing that happened in a round.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Event {
    YouHit(Hit),
    EnemyHit(Hit),
    Drank(Boost),
    Threw { percent: u64 },
    BrokeFree,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Ending {
    Won,
    Lost,
    Quit,
    Caught,
}

impl Fight {
    pub fn new(agent: UserId, mine: Monster, enemy: Monster, venue: Venue) -> Fight {
        Fight {
            agent,
            mine: Fighter::new(mine),
            enemy: Fighter::new(enemy),
            venue,
            ending: None,
        }
    }

    /// Plays one round of a fight that is not over. If the move is not allowed, this returns a
    /// `Refusal`, and the agent loses no turn and no item.
    pub fn play(
        &mut self,
        chosen: Move,
        world: &mut World,
        rng: &mut Lcg,
    ) -> Result<Vec<Event>, Refusal> {
        match chosen {
            Move::Attack => Ok(self.attack(rng)),
            Move::Drink(potion) => self.drink(potion, world),
            Move::Quit => Ok(self.quit()),
            Move::Ball => self.throw_ball(world, rng),
            Move::Auto => Ok(self.auto(rng)),
        }
    }

    /// The agent's monster hits first. Then the enemy hits, if the enemy still has HP.
    fn attack(&mut self, rng: &mut Lcg) -> Vec<Event> {
        let hit = self.mine.hit(&mut self.enemy, rng);
        let mut events = vec![Event::YouHit(hit)];
        if self.enemy.is_alive() {
            events.push(self.enemy_turn(rng));
        } else {
            self.ending = Some(Ending::Won);
        }
        events
    }

    fn enemy_turn(&mut self, rng: &mut Lcg) -> Event {
        let hit = self.enemy.hit(&mut self.mine, rng);
        if !self.mine.is_alive() {
            self.ending = Some(Ending::Lost);
        }
        Event::EnemyHit(hit)
    }

    /// The agent's monster drinks a potion. That does not use the agent's turn, so the enemy does
    /// not hit afterwards.
    fn drink(&mut self, potion: Item, world: &mut World) -> Result<Vec<Event>, Refusal> {
        world.require_item(self.agent, potion)?;
        let boost = self.mine.drink(potion)?;
        world.use_item(self.agent, potion)?;
        Ok(vec![Event::Drank(boost)])
    }

    fn quit(&mut self) -> Vec<Event> {
        self.ending = Some(Ending::Quit);
        Vec::new()
    }

    /// Throws a ball to catch the enemy. A catch ends the fight. After a miss, the ball is lost and
    /// the enemy hits.
    fn throw_ball(&mut self, world: &mut World, rng: &mut Lcg) -> Result<Vec<Event>, Refusal> {
        if self.venue == Venue::Arena {
            return Err(Refusal::BallInArena);
        }
        let wild = &self.enemy.monster;
        world.require_item(self.agent, Item::Ball)?;
        world.require_new_species(self.agent, wild.species.id)?;
        world.use_item(self.agent, Item::Ball)?;

        let percent = CATCH_PERCENT[wild.level as usize - 1];
        let mut events = vec![Event::Threw { percent }];
        if rng.below(100) < percent {
            world.give_monster(self.agent, wild);
            self.ending = Some(Ending::Caught);
        } else {
            events.push(Event::BrokeFree);
            events.push(self.enemy_turn(rng));
        }
        Ok(events)
    }

    fn auto(&mut self, rng: &mut Lcg) -> Vec<Event> {
        let mut events = Vec::new();
        for _ in 0..AUTO_ROUNDS {
            events.extend(self.attack(rng));
            if self.ending.is_some() {
                break;
            }
        }
        events
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::owca::rules::examples::{ant, bee, small_world, ANN};

    /// Seeds for the random numbers. The first `rng.below(100)` is 0 with `LUCKY`, and 85 with
    /// `UNLUCKY`.
    const LUCKY: i64 = 42;
    const UNLUCKY: i64 = 1;

    /// Starts a fight of Ann's Ant against a Bee of level 2. Ann has one of each item.
    fn start(venue: Venue, seed: i64) -> (Fight, World, Lcg) {
        let mut world = small_world();
        for item in Item::ALL {
            world.give_items(ANN, item, 1);
        }
        let fight = Fight::new(ANN, ant().at_level(1), bee().at_level(2), venue);
        (fight, world, Lcg::new(seed))
    }

    #[test]
    fn the_agent_hits_first_and_then_the_enemy() {
        let (mut fight, mut world, mut rng) = start(Venue::Wild, LUCKY);
        let events = fight.play(Move::Attack, &mut world, &mut rng).unwrap();
        assert!(matches!(events[..], [Event::YouHit(_), Event::EnemyHit(_)]));
    }

    #[test]
    fn a_beaten_enemy_does_not_hit_back() {
        let (mut fight, mut world, mut rng) = start(Venue::Wild, LUCKY);
        fight.enemy.hp = 1;
        let events = fight.play(Move::Attack, &mut world, &mut rng).unwrap();
        assert!(matches!(events[..], [Event::YouHit(_)]));
        assert_eq!(fight.ending, Some(Ending::Won));
    }

    #[test]
    fn a_potion_costs_no_turn() {
        let (mut fight, mut world, mut rng) = start(Venue::Wild, LUCKY);
        let events = fight.play(Move::Drink(Item::Strength), &mut world, &mut rng);
        assert_eq!(events, Ok(vec![Event::Drank(Boost::Atk(2100))]));
    }

    #[test]
    fn a_missed_ball_costs_the_turn() {
        let (mut fight, mut world, mut rng) = start(Venue::Wild, UNLUCKY);
        let events = fight.play(Move::Ball, &mut world, &mut rng).unwrap();
        assert_eq!(events[0], Event::Threw { percent: 50 });
        assert!(matches!(
            events[1..],
            [Event::BrokeFree, Event::EnemyHit(_)]
        ));
    }

    #[test]
    fn a_caught_monster_keeps_its_level() {
        let (mut fight, mut world, mut rng) = start(Venue::Wild, LUCKY);
        fight.play(Move::Ball, &mut world, &mut rng).unwrap();
        assert_eq!(fight.ending, Some(Ending::Caught));
        assert_eq!(world.owned_monsters(ANN)[1], bee().at_level(2));
    }

    #[test]
    fn the_arena_allows_no_ball() {
        let (mut fight, mut world, mut rng) = start(Venue::Arena, LUCKY);
        let events = fight.play(Move::Ball, &mut world, &mut rng);
        assert_eq!(events, Err(Refusal::BallInArena));
        assert_eq!(world.quantity(ANN, Item::Ball), 1);
    }
}
