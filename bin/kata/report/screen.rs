//! Fits a report on the terminal, so that the difference does not scroll away.

use anyhow::Result;
use console::{measure_text_width, Term};

/// These rows stay free for the shell's prompt, or for the status line of `watch`.
const SPARE_ROWS: usize = 2;

/// `report` makes a report of at most so many lines. It is never asked for more than `most`.
pub fn fitted(most: usize, report: impl Fn(usize) -> Result<Vec<String>>) -> Result<Vec<String>> {
    let Some((rows, _)) = Term::stdout().size_checked() else {
        return report(most);
    };
    let rows = most.min(usize::from(rows).saturating_sub(SPARE_ROWS));
    // A long line takes several rows. So we ask for fewer and fewer lines, until they fit.
    let mut room = rows;
    loop {
        let lines = wrapped(report(room)?);
        if lines.len() <= rows || room <= rows / 2 {
            return Ok(lines);
        }
        room -= 1;
    }
}

pub fn wrapped(lines: Vec<String>) -> Vec<String> {
    match Term::stdout().size_checked() {
        Some((_, columns)) => wrap_at_words(lines, columns.into()),
        None => lines,
    }
}

/// Breaks each line that is too long at a space. A terminal would break it inside a word.
fn wrap_at_words(lines: Vec<String>, columns: usize) -> Vec<String> {
    let mut rows = Vec::new();
    for line in lines {
        if measure_text_width(&line) <= columns {
            rows.push(line);
            continue;
        }
        let indent = &line[..line.len() - line.trim_start().len()];
        let options = textwrap::Options::new(columns)
            .subsequent_indent(indent)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        rows.extend(textwrap::wrap(&line, options).into_iter().map(String::from));
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_broken_between_words_and_keeps_its_indent() {
        let lines = ["  see basic-a-1 and \x1b[1mthen\x1b[0m go", "short  "];
        assert_eq!(
            wrap_at_words(lines.map(String::from).into(), 13),
            [
                "  see",
                "  basic-a-1",
                "  and \x1b[1mthen\x1b[0m go",
                "short  "
            ]
        );
    }
}
