//! Makes text from outside, such as an answer or a cell of a file, safe to print.

const LONGEST_QUOTE: usize = 40;

/// Replaces control characters, which could break a line in two or change the terminal's settings.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}

/// Quotes text for a message, cut short if it is long.
pub fn quoted(text: &str) -> String {
    let start: String = text.chars().take(LONGEST_QUOTE).collect();
    if start == text {
        format!("\"{text}\"")
    } else {
        format!("\"{start}...\"")
    }
}
