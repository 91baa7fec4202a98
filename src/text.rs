//! Prepares text for printing, when the text comes from the player or from a file.

const MAX_QUOTE_CHARS: usize = 40;

/// Replaces each control character, such as a line break or Escape, with the symbol U+FFFD. A
/// printed control character could split a line in two, or change the terminal's settings.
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
