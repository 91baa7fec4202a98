//! Registering (F01) and logging in (F02).
//!
//! Registering is two rules, because the player may leave between them: `applicant` checks the name
//! and changes nothing, and `register` adds the agent once they have chosen a starter.

use super::limits::{is_plain_name, LONGEST_NAME};
use super::monster::Monster;
use super::refusal::Refusal;
use super::world::{Role, User, UserId, World};

const STARTERS: usize = 3;

impl World {
    /// Makes an agent who is not in the world yet.
    pub fn applicant(&self, name: &str, password: &str) -> Result<User, Refusal> {
        if self.users.iter().any(|user| user.name == name) {
            return Err(Refusal::UsernameTaken);
        }
        if !is_plain_name(name, LONGEST_NAME) {
            return Err(Refusal::BadUsername);
        }
        if password.is_empty() {
            return Err(Refusal::EmptyPassword);
        }
        if self.species.is_empty() {
            return Err(Refusal::NoSpecies);
        }
        Ok(User {
            id: self.new_user_id()?,
            name: name.to_string(),
            password: password.to_string(),
            role: Role::Agent,
            oc: 0,
        })
    }

    /// The monsters from which a new agent chooses their first.
    pub fn starters(&self) -> Vec<Monster> {
        let first_species = self.species.iter().take(STARTERS);
        first_species.map(|species| species.at_level(1)).collect()
    }

    pub fn register(&mut self, applicant: User, starter: &Monster) {
        self.give_monster(applicant.id, starter);
        self.users.push(applicant);
    }

    pub fn log_in(&self, name: &str, password: &str) -> Result<UserId, Refusal> {
        match self.users.iter().find(|user| user.name == name) {
            None => Err(Refusal::UnknownUser),
            Some(user) if user.password != password => Err(Refusal::WrongPassword),
            Some(user) => Ok(user.id),
        }
    }

    /// A save may hold an agent with no monster, who could never earn the OC to buy one.
    pub fn needs_starter(&self, id: UserId) -> bool {
        let is_agent = self.user(id).role == Role::Agent;
        is_agent && self.monsters_of(id).is_empty() && !self.species.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::owca::rules::examples::{bee, small_world, ANN};

    #[test]
    fn an_applicant_can_log_in_only_after_choosing_a_starter() {
        let mut world = small_world();
        let bob = world.applicant("bob", "pw").unwrap();
        assert_eq!(world.log_in("bob", "pw"), Err(Refusal::UnknownUser));
        world.register(bob, &bee().at_level(1));
        assert_eq!(world.log_in("bob", "pw"), Ok(UserId(2)));
    }

    #[test]
    fn letter_case_matters_in_names_and_passwords() {
        let world = small_world();
        assert_eq!(world.applicant("ann", "pw"), Err(Refusal::UsernameTaken));
        assert!(world.applicant("Ann", "pw").is_ok());
        assert_eq!(world.log_in("ann", "SECRET"), Err(Refusal::WrongPassword));
    }

    #[test]
    fn an_agent_with_no_monster_gets_a_starter() {
        let mut world = small_world();
        assert!(!world.needs_starter(ANN));
        world.monsters.clear();
        assert!(world.needs_starter(ANN));
    }
}
