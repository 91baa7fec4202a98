//! A wrong answer is near if every number is right, and only spacing, letter case, punctuation or
//! a typo differs. Mending that is another kind of work than mending the logic.

use strsim::generic_damerau_levenshtein;

const MOST_TYPOS_IN_A_LINE: usize = 2;
/// Counting typos takes the square of a line's length, so a longer line may have none.
const LONGEST_LINE: usize = 300;

pub fn is_near(expected: &[u8], found: &[u8]) -> bool {
    let expected = String::from_utf8_lossy(expected);
    let found = String::from_utf8_lossy(found);
    if !numbers(&expected).eq(numbers(&found)) || found.trim().is_empty() {
        return false;
    }
    // Line breaks are spacing too, so each expected line is matched with the letters that come
    // next.
    let found = letters(&found);
    let mut rest = &found[..];
    let mut typos_left = 0;
    for line in expected.lines().map(letters).filter(|it| !it.is_empty()) {
        // Two letters are no typo in a word of four: they make another word.
        let allowed = MOST_TYPOS_IN_A_LINE.min(line.len() / 3);
        let Some((typos, length)) = best_match(&line, rest).filter(|(typos, _)| *typos <= allowed)
        else {
            return false;
        };
        (rest, typos_left) = (&rest[length..], allowed - typos);
    }
    rest.len() <= typos_left
}

/// The fewest typos that make `line` the start of `text`, and the length of that start.
fn best_match(line: &[char], text: &[char]) -> Option<(usize, usize)> {
    if text.starts_with(line) {
        return Some((0, line.len()));
    }
    let shortest = line.len().saturating_sub(MOST_TYPOS_IN_A_LINE);
    let longest = text
        .len()
        .min(line.len() + MOST_TYPOS_IN_A_LINE)
        .min(LONGEST_LINE);
    let matches = (shortest..=longest)
        .map(|length| (generic_damerau_levenshtein(line, &text[..length]), length));
    matches.min_by_key(|(typos, length)| (*typos, length.abs_diff(line.len())))
}

fn letters(text: &str) -> Vec<char> {
    text.chars()
        .filter(|c| c.is_alphabetic())
        .flat_map(char::to_lowercase)
        .collect()
}

/// With their signs and decimals, so that `-5` is not `5`, and `10.5` is not `10` and `5`.
fn numbers(text: &str) -> impl Iterator<Item = String> + '_ {
    let runs = text.split(|c: char| !c.is_ascii_digit() && c != '-' && c != '.');
    runs.flat_map(|run| {
        // Only a dash that starts a number is a sign: `1-3` is a range.
        let after_dash = run.strip_prefix('-').unwrap_or_default();
        let is_negative = after_dash.starts_with(|c: char| c.is_ascii_digit());
        let parts = run.split('-').map(|part| part.trim_matches('.'));
        let mut numbers: Vec<String> = parts.map(String::from).collect();
        numbers.retain(|number| !number.is_empty());
        if is_negative {
            numbers[0].insert(0, '-');
        }
        numbers
    })
}

#[cfg(test)]
mod tests {
    use super::is_near;

    const ANSWER: &str = "StartHP: 600/600\nWho fights? (1-3, back)\nDEF 10.5.\nGameEnd\n";

    fn is_near_with(old: &str, new: &str) -> bool {
        assert!(ANSWER.contains(old));
        is_near(ANSWER.as_bytes(), ANSWER.replace(old, new).as_bytes())
    }

    #[test]
    fn spacing_case_punctuation_and_small_typos_are_near() {
        for (old, new) in [
            ("GameEnd", "Game End"),
            ("GameEnd", "GAMEEND!"),
            ("GameEnd", "GameEnded"),
            ("GameEnd", "GmaeEn"),
            ("back)\n", "back) "),
            ("\n", "\n\n"),
            ("600/600", "600 / 600"),
            ("1-3", "1 - 3"),
            ("10.5.", "10.5"),
            ("fights", "fihgt"),
        ] {
            assert!(is_near_with(old, new), "{new}");
        }
    }

    #[test]
    fn a_wrong_number_word_or_line_is_not() {
        for (old, new) in [
            ("600/600", "601/600"),
            ("600/600", "-600/600"),
            ("600/600", "600600"),
            ("10.5", "10 5"),
            ("DEF", "ATK"),
            ("GameEnd", "GameOver"),
            ("GameEnd\n", ""),
            ("GameEnd\n", "GameEnd\nBye\n"),
            (ANSWER, ""),
        ] {
            assert!(!is_near_with(old, new), "{new}");
        }
    }
}
