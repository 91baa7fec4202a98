//! How large a number may grow, and what a name may hold.

/// The largest number in a world. It is far below the largest `u64`, so that adding two numbers, or
/// multiplying one by a percentage, cannot overflow.
pub const MAX_NUMBER: u64 = 1_000_000_000_000_000;

/// The most characters in the name of a new user or species.
pub const LONGEST_NAME: usize = 32;

/// Adds `more` to `amount`, but stops at [`MAX_NUMBER`].
pub fn gain(amount: &mut u64, more: u64) {
    *amount = (*amount + more).min(MAX_NUMBER);
}

/// Whether `name` is 1 to `longest` of `A-Z a-z 0-9 _ -`.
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
        gain(&mut oc, 30);
        assert_eq!(oc, MAX_NUMBER);
    }

    #[test]
    fn a_plain_name_has_no_spaces_and_is_not_empty() {
        assert!(is_plain_name("Agent_P-2", 32));
        assert!(!is_plain_name("Agent P", 32));
        assert!(!is_plain_name("", 32));
    }
}
