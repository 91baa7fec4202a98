//! What shows the cause of one failure. Each part is cut to the room that it is given.

use anyhow::Result;
use console::style;

use super::picture::{self, cut, excerpt, visible};
use crate::files::listing::slashed;
use crate::judge::{Judged, Verdict};
use crate::katas::questions::question_lines;
use crate::katas::Case;

const NEAR: &str = "It is near: the numbers are right. Check spaces, case, signs and spelling.";

pub fn headline(name: &str, judged: &Judged) -> String {
    let near = if judged.near { ", near" } else { "" };
    let name = style(visible(name)).red().bold();
    format!(
        "{name}: {} ({}{near})",
        visible(&judged.reason),
        judged.verdict.code()
    )
}

/// The failure in one line.
pub fn gist(judged: &Judged) -> String {
    let quoted = |line: &Option<Vec<u8>>| match line {
        Some(line) => format!("\"{}\"", cut(line, 80)),
        None => "nothing".to_string(),
    };
    let mut details = Vec::new();
    if let Some(complaint) = judged.complaint() {
        details.push(cut(complaint.trim_ascii(), 120));
    }
    if let Some(line) = judged.wrong_line() {
        let (expected, found) = (quoted(&line.expected), quoted(&line.found));
        details.push(format!("expected {expected}, found {found}"));
    }
    let reason = visible(&judged.reason);
    if details.is_empty() {
        return reason;
    }
    format!("{reason}: {}", details.join("; "))
}

/// The first difference, and the end of stderr.
pub fn of(judged: &Judged, room: usize) -> Vec<String> {
    let mut lines = Vec::new();
    if judged.near {
        lines.push(format!("  {}", style(NEAR).yellow()));
    }
    if let Some(difference) = &judged.difference {
        lines.push(String::from(match judged.verdict {
            Verdict::WrongAnswer => "  The first difference:",
            _ if difference.is_cut_short() => "  The output stops here:",
            _ => "  Before that, the output went wrong, which may be the real fault:",
        }));
        lines.extend(picture::difference(difference));
    }
    if !judged.stderr.is_empty() {
        let shown = room
            .saturating_sub(lines.len() + 1)
            .clamp(1, judged.stderr.len());
        let end = &judged.stderr[judged.stderr.len() - shown..];
        lines.push("  The end of stderr:".to_string());
        for line in end {
            lines.push(format!("    {}", picture::message(line)));
        }
    }
    lines
}

/// Such as `The program was answering line 5 of the input: battle`, if that can be known.
pub fn input_line(case: &Case, judged: &Judged) -> Result<Option<String>> {
    let input = case.input.text()?;
    let questions = question_lines(&input, &case.answer.text()?);
    let difference = judged.difference.as_ref().filter(|it| !it.is_in_a_file);
    let (Some(questions), Some(difference)) = (questions, difference) else {
        return Ok(None);
    };
    let answered = questions.partition_point(|line| *line < difference.line);
    Ok(Some(match input.lines().take(answered).last() {
        None => "  This is before the first line of the input is read.".to_string(),
        Some(line) => {
            let line = cut(line.trim_end().as_bytes(), 24);
            format!("  The program was answering line {answered} of the input: \"{line}\"")
        }
    }))
}

/// What a solution is given in a case.
pub fn given(case: &Case, room: usize) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    if !case.args.is_empty() {
        lines.push(format!("  Arguments: {}", visible(case.args.join(" "))));
    }
    let input_room = room.saturating_sub(lines.len() + 1 + case.before.len().min(1));
    lines.push("  Input:".to_string());
    lines.extend(excerpt(&case.input.read()?, 0, input_room));

    let mut files = Vec::new();
    for (path, content) in &case.before {
        files.push(format!("  The file {}:", visible(slashed(path))));
        files.extend(excerpt(&content.read()?, 0, room));
    }
    if lines.len() + files.len() > room && !files.is_empty() {
        files = vec![format!(
            "  Its folder starts with {} files, which --full shows.",
            case.before.len()
        )];
    }
    Ok([lines, files].concat())
}

/// A compiler's messages. The first matter most, since the others often follow from them.
pub fn messages(text: &str, room: usize) -> Vec<String> {
    let mut lines: Vec<String> = text
        .lines()
        .map(|line| picture::message(line.as_bytes()))
        .collect();
    if lines.len() > room {
        lines.truncate(room.saturating_sub(1));
        lines.push("...".to_string());
    }
    lines
}
