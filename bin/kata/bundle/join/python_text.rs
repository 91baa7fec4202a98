//! Splits Python code into tokens, so that we can find the imports and the constant `DEFAULT_SEED`.
//! This module is not a full Python parser.

/// Splits Python code into statements, and each statement into tokens. Comments are dropped. A
/// string is one token, and a name with dots, such as `a.b.c`, is one token too.
pub fn split_into_statements(code: &str) -> Vec<Vec<&str>> {
    let (mut all, mut current) = (Vec::new(), Vec::new());
    let (mut rest, mut depth) = (code, 0);
    while let Some(first) = rest.chars().next() {
        let is_in_a_name = |letter: char| letter.is_alphanumeric() || "_.".contains(letter);
        let length = match first {
            '#' => rest.find('\n').unwrap_or(rest.len()),
            '\\' if rest.starts_with("\\\n") => 2,
            '"' | '\'' => string_length(rest),
            _ if is_in_a_name(first) => rest.find(|it| !is_in_a_name(it)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        depth += i32::from("([{".contains(first)) - i32::from(")]}".contains(first));
        if "\n;".contains(first) && depth <= 0 {
            all.push(std::mem::take(&mut current));
        } else if !first.is_whitespace() && !"#\\".contains(first) {
            current.push(&rest[..length]);
        }
        rest = &rest[length..];
    }
    all.push(current);
    all.retain(|statement| !statement.is_empty());
    all
}

/// Returns the length in bytes of the string literal at the start of `code`, including its quotes.
fn string_length(code: &str) -> usize {
    let has_three_quotes = code.starts_with("\"\"\"") || code.starts_with("'''");
    let quotes = &code[..if has_three_quotes { 3 } else { 1 }];
    let mut letters = code.char_indices().skip(quotes.len());
    while let Some((at, letter)) = letters.next() {
        if code[at..].starts_with(quotes) {
            return at + quotes.len();
        } else if letter == '\\' {
            letters.next();
        }
    }
    code.len()
}

/// Returns the names in an import statement that could be modules. `from game import rules` gives
/// `game` and `game.rules`. The caller must look at the files to see which names really are
/// modules.
pub fn imported_names(statement: &[&str]) -> Vec<String> {
    let Some(keyword) = statement.iter().position(|token| *token == "import") else {
        return Vec::new();
    };
    let items = statement[keyword + 1..].split(|token| *token == ",");
    let names = items.flat_map(|item| item.iter().find(|token| !"()".contains(**token)));
    let Some(from) = statement[..keyword].iter().rposition(|it| *it == "from") else {
        return names.map(|name| name.to_string()).collect();
    };
    let module = statement[from + 1..keyword].concat();
    let dot = if module.ends_with('.') { "" } else { "." };
    let inside = names.map(|name| format!("{module}{dot}{name}"));
    inside.chain([module.clone()]).collect()
}

/// Returns a Python string literal that contains `code`. If possible we use a raw string
/// (`r'''...'''`). A raw string needs no extra backslashes, so the code stays easy to read.
pub fn to_python_string(code: &str) -> String {
    match ["'''", "\"\"\""].iter().find(|it| !code.contains(**it)) {
        Some(quotes) => format!("r{quotes}{code}{quotes}"),
        None => format!("'''{}'''", code.replace('\\', "\\\\").replace('\'', "\\'")),
    }
}
