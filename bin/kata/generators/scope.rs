//! Which features of a kata a generated input may use.

/// A feature has the name that a step's `adds` gives it in `kata.toml`, such as `Angelus`.
#[derive(Clone, Debug)]
pub struct Scope {
    pub allowed: Vec<String>,
    /// The features that the input must test. The input uses as few other features as possible. If
    /// this is empty, the input may use any allowed feature.
    pub focus: Vec<String>,
}

impl Scope {
    pub fn is_focus(&self, feature: &str) -> bool {
        self.focus.iter().any(|focus| focus == feature)
    }

    /// Whether an input may use `feature`. `needed` lists the features that are needed in order to
    /// test the focus. For example, a player must log in before a battle.
    pub fn may_use(&self, feature: &str, needed: &[&str]) -> bool {
        let is_wanted =
            self.focus.is_empty() || self.is_focus(feature) || needed.contains(&feature);
        is_wanted && self.allowed.iter().any(|allowed| allowed == feature)
    }
}
