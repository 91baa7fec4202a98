//! Earning and paying OC, the game's coins. Every rule changes a user's coins through these
//! methods, so nobody can spend more than they have.
//!
//! A cost is a `u128`, because a price times a quantity may not fit in a `u64`.

use super::limits::add_capped;
use super::refusal::Refusal;
use super::world::{UserId, World};

impl World {
    /// Gives `oc` coins to the agent.
    pub fn earn(&mut self, agent: UserId, oc: u64) {
        add_capped(&mut self.user_mut(agent).oc, oc);
    }

    /// Returns an error if the agent has fewer coins (OC) than `cost`.
    pub fn require_oc(&self, agent: UserId, cost: u128) -> Result<(), Refusal> {
        let oc = self.user(agent).oc;
        if cost > u128::from(oc) {
            return Err(Refusal::TooLittleOc { cost, oc });
        }
        Ok(())
    }

    pub fn pay(&mut self, agent: UserId, cost: u128) -> Result<(), Refusal> {
        self.require_oc(agent, cost)?;
        // The cost is not more than the agent's coins, which are a `u64`. So `as u64` does not
        // change the value.
        self.user_mut(agent).oc -= cost as u64;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::owca::rules::examples::{small_world, ANN};

    #[test]
    fn an_agent_may_spend_every_coin_but_no_more() {
        let mut world = small_world();
        assert_eq!(world.pay(ANN, 1000), Ok(()));
        let refusal = Refusal::TooLittleOc { cost: 1, oc: 0 };
        assert_eq!(world.pay(ANN, 1), Err(refusal));
    }
}
