//! The priest assignment allows prompts, such as `Skill: `. This module removes them from an
//! output.

use super::near::line::letters;

/// We look for the end of the first prompts only in this many bytes of the output.
const LONGEST_PROMPTS: usize = 1 << 16;

/// Returns the output from the text `start` onwards. If `start` is not found exactly, this looks
/// for it again and ignores letter case, spaces and punctuation. The report then shows the misspelt
/// `start` as the mistake, and not the prompts.
pub fn after_first_prompts<'a>(output: &'a [u8], start: &str) -> &'a [u8] {
    let letters = |text: &'a [u8]| {
        text.iter()
            .filter(|byte| byte.is_ascii_alphanumeric())
            .map(u8::to_ascii_lowercase)
    };
    let wanted: Vec<u8> = start
        .bytes()
        .filter(u8::is_ascii_alphanumeric)
        .map(|byte| byte.to_ascii_lowercase())
        .collect();
    let tails = || (0..output.len().min(LONGEST_PROMPTS)).map(|at| &output[at..]);
    let is_similar_to_start = |tail: &&'a [u8]| {
        tail[0].is_ascii_alphanumeric()
            && letters(tail).take(wanted.len()).eq(wanted.iter().copied())
    };
    let exactly = tails().find(|tail| tail.starts_with(start.as_bytes()));
    exactly
        .or_else(|| tails().find(is_similar_to_start))
        .unwrap_or(output)
}

/// Returns the output without the prompts in front of its lines. Every line of the answer except
/// the last shows the party's HP. So text that shows no HP may be a prompt.
pub fn without_later_prompts(output: &str, answer: &str, input: &str) -> String {
    let last_line = answer.lines().last().unwrap_or_default().trim_end();
    let mut kept = String::new();
    let mut rest = output;
    for (number, line) in answer.lines().map(str::trim_end).enumerate() {
        let label = line.split(':').next().unwrap_or_default();
        let Some(start) = start_of_line(rest, label, shows_the_party(line)) else {
            break;
        };
        let (before, from_label) = rest.split_at(start);
        // A program reads input before its first line, and before the line of each skill, so a
        // prompt is likely there. In any other place, a prompt must end with `:`, `?` or `>`.
        let follows_input = number == 0 || letters(input).contains(&letters(label));
        let is_a_prompt = (follows_input || before.trim_end().ends_with([':', '?', '>']))
            && !before.trim().is_empty()
            && !before.contains(last_line)
            && !shows_the_party(before);
        if !is_a_prompt {
            kept += before;
        }
        let length = from_label.find('\n').map_or(from_label.len(), |at| at + 1);
        kept += &from_label[..length];
        rest = &from_label[length..];
    }
    kept + rest
}

/// Finds where the next line of the answer starts in the output, after any prompts.
fn start_of_line(output: &str, label: &str, is_a_party_line: bool) -> Option<usize> {
    if !is_a_party_line {
        return output.find(label);
    }
    let hp = first_hp(output)?;
    let line_start = output[..hp].rfind('\n').map_or(0, |at| at + 1);
    let before_hp = output[line_start..hp].trim_end_matches(|c: char| !c.is_alphabetic());
    if let Some(prompt) = before_hp.strip_suffix(label) {
        return Some(line_start + prompt.len());
    }
    // The student used a different label. We assume that it starts after the last `:`, `?` or `>`,
    // where a prompt would end.
    let own_label = before_hp.rsplit([':', '?', '>']).next()?;
    Some(line_start + before_hp.len() - own_label.trim_start().len())
}

fn shows_the_party(text: &str) -> bool {
    first_hp(text).is_some()
}

/// Where the `/` of the first `HP/MAXIMUM` is. A maximum has three digits or more, so the `1/3` in a
/// prompt is not one.
fn first_hp(text: &str) -> Option<usize> {
    let starts_with_a_maximum = |text: &str| {
        let digits = text.trim_start().chars().take_while(char::is_ascii_digit);
        digits.count() >= 3
    };
    let mut slashes = text.match_indices('/').map(|(at, _)| at);
    slashes.find(|at| starts_with_a_maximum(&text[at + 1..]))
}

#[cfg(test)]
mod tests {
    use super::without_later_prompts;

    const ANSWER: &str = "StartHP: 120/120\nAngelus: 150/150\nArrowRain: 149/150\nGameEnd\n";

    fn cleaned(old: &str, new: &str) -> String {
        without_later_prompts(&ANSWER.replace(old, new), ANSWER, "1\n1\n1\n1\nAngelus\n")
    }

    #[test]
    fn prompts_between_the_lines_are_taken_out() {
        for (old, new) in [
            ("Angelus", "Skill: Angelus"),
            ("Angelus", "ATK? Turns? Turn 1/3, skill > Angelus"),
            ("Angelus", "Masukkan skill\nAngelus"),
            ("Angelus", "AreaHeal, Angelus or DivineShield:\n\nAngelus"),
            ("GameEnd", "Skill: GameEnd"),
        ] {
            assert_eq!(cleaned(old, new), ANSWER, "{new}");
        }
        let renamed = ANSWER.replace("Angelus", "Blessing");
        assert_eq!(cleaned("Angelus", "Skill: Blessing"), renamed);
    }

    #[test]
    fn other_text_stays() {
        for (old, new) in [
            ("Angelus", "ArrowRain: 119/120\nAngelus"),
            ("Angelus", "GameEnd\nAngelus"),
            ("Angelus", "\nAngelus"),
            ("ArrowRain", "After ArrowRain"),
            ("GameEnd", "Thanks!\nGameEnd"),
            ("GameEnd", "GameEnd\nAgain?"),
        ] {
            assert_eq!(cleaned(old, new), ANSWER.replace(old, new));
        }
    }
}
