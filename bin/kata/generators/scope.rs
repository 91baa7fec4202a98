//! Which features of a kata a generated input may use.

/// The features that one generated input may use, and the features that it must test. Each feature
/// has a name, such as `Angelus`. The names come from the `adds` lists in `kata.toml`.
#[derive(Clone, Debug)]
pub struct Scope {
    pub allowed: Vec<String>,
    /// The features that the input must test. The input uses as few other features as possible. If
    /// this is empty, the input may use any allowed feature.
    pub focus: Vec<String>,
}

impl Scope {
    pub fn must_test(&self, feature: &str) -> bool {
        self.focus.iter().any(|focus| focus == feature)
    }

    /// Whether an input may use `feature`. `needed` lists the features that are needed in order to
    /// test the features in `self.focus`. For example, a player must log in before a battle.
    pub fn may_use(&self, feature: &str, needed: &[&str]) -> bool {
        let is_wanted =
            self.focus.is_empty() || self.must_test(feature) || needed.contains(&feature);
        is_wanted && self.allowed.iter().any(|allowed| allowed == feature)
    }
}
