//! Formats text from a program or a case for the terminal: a difference, or some numbered lines.

use console::{measure_text_width, style, Term};

use crate::judge::compare::{bytes_in_common, lines, Difference};

/// In an excerpt, at most this many bytes of each line are shown.
const LONGEST_SHOWN: usize = 400;

/// Replaces each character that is invisible, or could control the terminal, with an escape code
/// such as `\t`, `\u{1b}` or `\xFF`.
pub fn visible(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '\\' | '"' | '\'' => text.push(c),
                _ => text.extend(c.escape_debug()),
            }
        }
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02X}")));
    }
    text
}

pub fn columns() -> usize {
    Term::stdout()
        .size_checked()
        .map_or(144, |(_rows, columns)| columns.into())
}

/// Shows the expected line and the printed line, with an arrow under the first character that
/// differs.
pub fn difference(difference: &Difference) -> Vec<String> {
    let (line, before) = (difference.line, &difference.before);
    let (expected, found) = (difference.expected.as_deref(), difference.found.as_deref());
    // Long lines are cut. If the terminal wrapped a line, the arrow would be in the wrong place.
    let margin = "  expected 1234 | ......".len();
    let width = columns().saturating_sub(margin).clamp(20, 120);

    // In UTF-8, the later bytes of a character start with the bits 10.
    let left = expected.unwrap_or_default();
    let starts_a_character = |at: &usize| left.get(*at).is_none_or(|byte| byte >> 6 != 0b10);
    let same = bytes_in_common(left, found.unwrap_or_default());
    let same = (0..=same).rfind(starts_a_character).unwrap_or(0);
    // A long line is shown from a little before the difference.
    let is_in_view = same + 10 < width;
    let start = if is_in_view { 0 } else { same - width / 3 };
    let start = (start..same).find(starts_a_character).unwrap_or(same);

    let dots = if start > 0 { "..." } else { "" };
    let show = |text: Option<&[u8]>| match text {
        None => "(the end: no such line)".to_string(),
        Some([]) => "(a blank line)".to_string(),
        Some(text) => format!("{dots}{}", show_trailing_spaces(cut(&text[start..], width))),
    };
    let indent = " ".repeat(dots.len() + measure_text_width(&visible(&left[start..same])));
    let context = (line - before.len()..)
        .zip(before)
        .map(|(line, text)| numbered(line, text));
    let sides = [
        format!("  expected {line:>4} | {}", style(show(expected)).green()),
        format!("  yours    {line:>4} | {}", style(show(found)).red()),
        format!("                | {indent}^"),
    ];
    context.chain(sides).collect()
}

/// Skips the first `skip` lines of a text, and returns at most `max_lines` lines with their
/// numbers.
pub fn excerpt(text: &[u8], skip: usize, max_lines: usize) -> Vec<String> {
    let total = lines(text, false).count().saturating_sub(skip);
    let shown = if total > max_lines {
        max_lines.saturating_sub(1)
    } else {
        total
    };
    let lines = (1..).zip(lines(text, false)).skip(skip).take(shown);
    let more = (total > shown).then(|| format!("                | ... and {} more", total - shown));
    lines
        .map(|(line, text)| numbered(line, text))
        .chain(more)
        .collect()
}

fn numbered(line: usize, text: &[u8]) -> String {
    let text = cut(text.trim_ascii_end(), LONGEST_SHOWN);
    format!("  {line:>13} | {text}").trim_end().to_string()
}

pub fn cut(text: &[u8], width: usize) -> String {
    match text.get(..width).filter(|_| text.len() > width) {
        Some(start) => visible(start) + "...",
        None => visible(text),
    }
}

/// Formats a line of a compiler's message or a crash message. Its tabs are only for layout, so they
/// are not replaced with `\t`.
pub fn message(line: &[u8]) -> String {
    cut(line.trim_ascii_end(), LONGEST_SHOWN).replace("\\t", "\t")
}

/// Shows each space at the end of a line as `·`. The escape codes `\r` and `\n` may come after
/// those spaces.
fn show_trailing_spaces(line: String) -> String {
    let body = line.trim_end_matches("\\n").trim_end_matches("\\r");
    let words = body.trim_end_matches(' ');
    format!(
        "{words}{}{}",
        "·".repeat(body.len() - words.len()),
        &line[body.len()..]
    )
}
