//! Formats a statement, which is written in Markdown, so that it is easy to read in a terminal.

use std::mem::take;

use console::{measure_text_width, pad_str, style, Alignment};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

const COLUMN_SEPARATOR: &str = " | ";

/// Returns the text with its paragraphs and tables wrapped to `width` columns.
pub fn format_for_terminal(markdown: &str, width: usize) -> String {
    let mut page = Page {
        width,
        ..Page::default()
    };
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        page.add(event);
    }
    format!("{}\n", page.finished.trim_end())
}

#[derive(Default)]
struct Page {
    width: usize,
    finished: String,
    /// The text of the paragraph, heading, code block or table cell that we are reading.
    text: String,
    /// For each list that we are inside, the number of its next item, if it has numbers.
    lists: Vec<Option<u64>>,
    /// The number or dash of a list item whose first line is not written yet.
    item_mark: String,
    table: Vec<Vec<String>>,
}

impl Page {
    fn add(&mut self, event: Event<'_>) {
        match event {
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => self.text += &text,
            Event::Code(code) => self.text += &highlight_code(&code),
            Event::SoftBreak => self.text += " ",
            Event::HardBreak => self.text += "\n",
            Event::Start(Tag::List(first_number)) => {
                self.write_paragraph();
                self.lists.push(first_number);
            }
            Event::Start(Tag::Item) => self.start_item(),
            Event::Start(Tag::CodeBlock(_)) | Event::End(TagEnd::Item) => self.write_paragraph(),
            Event::Start(Tag::TableHead | Tag::TableRow) => self.table.push(Vec::new()),
            Event::End(TagEnd::TableCell) => {
                if let Some(row) = self.table.last_mut() {
                    row.push(take(&mut self.text));
                }
            }
            Event::End(block) => self.end_block(block),
            _ => {}
        }
    }

    fn start_item(&mut self) {
        self.item_mark = "- ".to_string();
        if let Some(Some(number)) = self.lists.last_mut() {
            self.item_mark = format!("{number}. ");
            *number += 1;
        }
    }

    fn end_block(&mut self, block: TagEnd) {
        match block {
            TagEnd::Paragraph | TagEnd::HtmlBlock => self.write_paragraph(),
            TagEnd::Heading(level) => {
                let heading = format!("{} {}", "#".repeat(level as usize), self.text);
                self.text = style(heading).bold().to_string();
                self.write_paragraph();
            }
            // A program must print these lines exactly, so we never wrap them.
            TagEnd::CodeBlock => {
                for line in take(&mut self.text).lines() {
                    self.finished += &format!("    {}\n", style(line).cyan());
                }
            }
            TagEnd::Table => self.finished += &format_table(&take(&mut self.table), self.width),
            TagEnd::List(_) => _ = self.lists.pop(),
            _ => return,
        }
        if !self.finished.ends_with("\n\n") {
            self.finished += "\n";
        }
    }

    fn write_paragraph(&mut self) {
        if self.text.is_empty() {
            return;
        }
        let indent = " ".repeat(4 * self.lists.len());
        let first_indent = format!("{:>1$}", take(&mut self.item_mark), indent.len());
        let options = wrapping(self.width)
            .initial_indent(&first_indent)
            .subsequent_indent(&indent);
        self.finished += &(textwrap::fill(&take(&mut self.text), options) + "\n");
    }
}

/// The backticks show exactly where a message starts and ends, so they stay if there is no colour.
/// Each word gets its own colour code, because the next word may be on the next line.
fn highlight_code(code: &str) -> String {
    if !console::colors_enabled() {
        return format!("`{code}`");
    }
    let words = code.split(' ').map(|word| style(word).cyan().to_string());
    Vec::from_iter(words).join(" ")
}

fn wrapping(width: usize) -> textwrap::Options<'static> {
    textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation)
}

fn format_table(rows: &[Vec<String>], width: usize) -> String {
    let widths = column_widths(rows, width);
    let dashes = Vec::from_iter(widths.iter().map(|width| "-".repeat(*width)));
    let mut text = String::new();
    for row in rows[..1].iter().chain([&dashes]).chain(&rows[1..]) {
        let mut cells = Vec::new();
        for (cell, width) in row.iter().zip(&widths) {
            cells.push(textwrap::wrap(cell, wrapping(*width)));
        }
        for at in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
            let mut parts = Vec::new();
            for (lines, width) in cells.iter().zip(&widths) {
                let part = lines.get(at).map_or("", |line| line);
                parts.push(pad_str(part, *width, Alignment::Left, None));
            }
            text += &format!("{}\n", parts.join(COLUMN_SEPARATOR).trim_end());
        }
    }
    text
}

/// Starts with the width of each column's longest cell, and then makes the widest column narrower
/// until the table fits.
fn column_widths(rows: &[Vec<String>], table_width: usize) -> Vec<usize> {
    let mut widths = vec![1; rows[0].len()];
    for row in rows {
        for (cell, width) in row.iter().zip(&mut widths) {
            *width = measure_text_width(cell).max(*width);
        }
    }
    let separators = COLUMN_SEPARATOR.len() * (widths.len() - 1);
    while widths.iter().sum::<usize>() + separators > table_width {
        match widths.iter_mut().max() {
            Some(widest) if *widest > 1 => *widest -= 1,
            _ => break,
        }
    }
    widths
}

#[test]
fn paragraphs_lists_and_tables_are_wrapped_but_code_is_not() {
    let markdown = "# Sums\n\nAdd two\nwhole numbers.\n\n1. Read them from stdin.\n   - Both.\n\
        2. Add.\n\n| In | Out |\n|---|---|\n| 1 2 | three, as a digit |\n\n\
        ```\nThe sum of 1 and 2 is 3\n```\n";
    let page =
        "# Sums\n\nAdd two whole\nnumbers.\n\n 1. Read them from\n    stdin.\n      - Both.\n\n \
        2. Add.\n\nIn  | Out\n--- | ------------\n1 2 | three, as a\n    | digit\n\n    \
        The sum of 1 and 2 is 3\n";
    let formatted = format_for_terminal(markdown, 18);
    assert_eq!(console::strip_ansi_codes(&formatted), page);
}
