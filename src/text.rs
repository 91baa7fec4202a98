//! Makes text from outside, such as an answer or a cell of a file, safe to print.

const MAX_QUOTE_CHARS: usize = 40;

/// Replaces control characters, which could break a line in two or change the terminal's settings.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}

/// Puts text between quotes, for a message. Long text is shortened, and ends with `...`.
pub fn quoted(text: &str) -> String {
    let start: String = text.chars().take(MAX_QUOTE_CHARS).collect();
    if start == text {
        format!("\"{text}\"")
    } else {
        format!("\"{start}...\"")
    }
}
