//! Registering (F01), logging in (F02), and a user's coins.

use super::{gain, is_plain_name, Monster, Refusal, Role, User, UserId, World, LONGEST_NAME};

const STARTERS: usize = 3;

impl World {
    /// Makes an agent who is not in the world yet: they join once they have chosen a starter.
    pub(crate) fn applicant(&self, name: String, password: String) -> Result<User, Refusal> {
        if self.users.iter().any(|user| user.name == name) {
            Err(Refusal::UsernameTaken)
        } else if !is_plain_name(&name, LONGEST_NAME) {
            Err(Refusal::BadUsername)
        } else if password.is_empty() {
            Err(Refusal::EmptyPassword)
        } else if self.starters().is_empty() {
            Err(Refusal::NoSpecies)
        } else {
            Ok(User {
                id: self.new_user_id()?,
                name,
                password,
                role: Role::Agent,
                oc: 0,
            })
        }
    }

    pub(crate) fn register(&mut self, applicant: User, starter: &Monster) {
        self.give_monster(applicant.id, starter);
        self.users.push(applicant);
    }

    pub(crate) fn starters(&self) -> Vec<Monster> {
        self.species
            .iter()
            .take(STARTERS)
            .map(|species| species.at_level(1))
            .collect()
    }

    pub(crate) fn log_in(&self, name: &str, password: &str) -> Result<UserId, Refusal> {
        match self.users.iter().find(|user| user.name == name) {
            None => Err(Refusal::UnknownUser),
            Some(user) if user.password != password => Err(Refusal::WrongPassword),
            Some(user) => Ok(user.id),
        }
    }

    pub(crate) fn user(&self, id: UserId) -> &User {
        self.users
            .iter()
            .find(|user| user.id == id)
            .expect("a user is never removed")
    }

    pub(crate) fn earn(&mut self, agent: UserId, oc: u64) {
        self.users
            .update(|user| user.id == agent, |user| gain(&mut user.oc, oc));
    }

    /// A cost is a `u128` because a price times a quantity may not fit in a `u64`.
    pub(crate) fn can_pay(&self, agent: UserId, cost: u128) -> Result<(), Refusal> {
        let oc = self.user(agent).oc;
        if cost > u128::from(oc) {
            return Err(Refusal::TooLittleOc { cost, oc });
        }
        Ok(())
    }

    pub(crate) fn pay(&mut self, agent: UserId, cost: u128) -> Result<(), Refusal> {
        self.can_pay(agent, cost)?;
        self.users
            .update(|user| user.id == agent, |user| user.oc -= cost as u64);
        Ok(())
    }
}
