//! Says which features of a game (such as a skill or a command) a generated input may use.

/// The game features that one generated input may use, and the features that the input must test.
/// Each feature has a name, such as `login` or the skill `Angelus`. The names come from the lists
/// called `adds` in `kata.toml`.
#[derive(Clone, Debug)]
pub struct FeatureScope {
    pub allowed_features: Vec<String>,
    /// The features that the input must test. The input uses as few other features as possible. If
    /// this is empty, the input may use any allowed feature.
    pub features_to_test: Vec<String>,
}

impl FeatureScope {
    pub fn must_test(&self, feature: &str) -> bool {
        self.features_to_test.iter().any(|name| name == feature)
    }

    /// Whether an input may use `feature`. An input that tests some features may use only those
    /// features and the features in `needed`. For example, an input that tests `battle` needs
    /// `login`, because a player must log in before a battle.
    pub fn may_use(&self, feature: &str, needed: &[&str]) -> bool {
        let is_wanted = self.features_to_test.is_empty()
            || self.must_test(feature)
            || needed.contains(&feature);
        is_wanted && self.allowed_features.iter().any(|name| name == feature)
    }
}
