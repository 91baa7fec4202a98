//! Limits on the size of numbers, and on the length and characters of names.

/// The largest number that the game stores. It is far below the largest `u64`. So a sum of two such
/// numbers, or such a number times a percentage, still fits in a `u64`.
pub const MAX_NUMBER: u64 = 1_000_000_000_000_000;

/// The most characters in the name of a new user or species.
pub const MAX_NAME_CHARS: usize = 32;

/// Adds `more` to `amount`. If the sum is larger than [`MAX_NUMBER`], `amount` becomes
/// `MAX_NUMBER`.
pub fn add_capped(amount: &mut u64, more: u64) {
    *amount = (*amount + more).min(MAX_NUMBER);
}

/// Whether `name` has from 1 to `longest` characters, and only English letters, digits, `_` and
/// `-`.
pub fn is_plain_name(name: &str, longest: usize) -> bool {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    (1..=longest).contains(&name.len()) && name.chars().all(is_plain)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gain_stops_at_the_largest_number() {
        let mut oc = MAX_NUMBER - 1;
        add_capped(&mut oc, 30);
        assert_eq!(oc, MAX_NUMBER);
    }

    #[test]
    fn a_plain_name_has_no_spaces_and_is_not_empty() {
        assert!(is_plain_name("Agent_P-2", 32));
        assert!(!is_plain_name("Agent P", 32));
        assert!(!is_plain_name("", 32));
    }
}
