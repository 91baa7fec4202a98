//! Finds what a piece of C, C++ or Java declares, without parsing the whole language.
//!
//! The method is to ignore everything inside brackets. `static int roll(int sides) { ... }` then
//! becomes `static int roll ( {`, and the name is the last word before the `(`.

use crate::solution::code;

/// The words that start the declaration of a type.
const TYPE_KEYWORDS: [&str; 6] = ["class", "struct", "union", "enum", "interface", "record"];

/// One declaration, such as a variable, a function or a class.
#[derive(Default)]
pub struct Declaration<'t, 'a> {
    /// The declaration's tokens that are outside brackets, and each opening bracket.
    pub head: Vec<&'a str>,
    /// The tokens between the declaration's `{` and `}`.
    pub body: &'t [&'a str],
}

/// Where the declaration of a type ends. In Java it ends at the `}`. In C it continues to the `;`,
/// as in `struct { ... } point;`.
#[derive(Clone, Copy, PartialEq)]
pub enum TypeEnding {
    AtTheBrace,
    AtASemicolon,
}

/// Splits the tokens of a file, or of a class's body, into declarations.
pub fn split<'t, 'a>(tokens: &'t [&'a str], types_end: TypeEnding) -> Vec<Declaration<'t, 'a>> {
    let (mut all, mut current) = (Vec::new(), Declaration::default());
    let mut at = 0;
    while let Some(&token) = tokens.get(at) {
        let inside = tokens_inside_brackets(&tokens[at..]);
        at += inside.map_or(1, |inside| inside.len() + 2);
        match (token, inside) {
            // A pointer to a function has its name inside the brackets: `void (*name)(int)`.
            ("(", Some(["*", name, ..])) => current.head.push(name),
            _ => current.head.push(token),
        }
        if token == "{" {
            current.body = inside.unwrap_or_default();
        }
        let continues_after_the_brace = || {
            current.has_a_value()
                || types_end == TypeEnding::AtASemicolon && current.type_keyword_index().is_some()
        };
        if token == ";" || token == "{" && !continues_after_the_brace() {
            all.push(std::mem::take(&mut current));
        }
    }
    all.push(current);
    all
}

/// If the first token opens a bracket, returns the tokens up to the bracket that closes it.
fn tokens_inside_brackets<'t, 'a>(tokens: &'t [&'a str]) -> Option<&'t [&'a str]> {
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate() {
        depth += i32::from(["(", "[", "{"].contains(token));
        depth -= i32::from([")", "]", "}"].contains(token));
        if depth <= 0 {
            return tokens.get(1..at);
        }
    }
    None
}

impl<'a> Declaration<'_, 'a> {
    pub fn has_token(&self, word: &str) -> bool {
        self.head.contains(&word)
    }

    fn has_a_value(&self) -> bool {
        self.has_token("=") && !self.has_token("operator")
    }

    pub fn is_a_function(&self) -> bool {
        self.head.iter().find(|it| ["(", "="].contains(it)) == Some(&"(")
    }

    /// If this declaration defines a type, returns the position in `head` of the keyword, such as
    /// `class` or `enum`.
    fn type_keyword_index(&self) -> Option<usize> {
        let brace = self.head.iter().position(|it| *it == "{")?;
        let before = &self.head[..brace];
        let keyword = before.iter().rposition(|it| TYPE_KEYWORDS.contains(it))?;
        // `struct Point origin() {` is a function, and `struct Point origin = {` is a variable.
        let is_something_else = before[keyword..].iter().any(|it| ["(", "="].contains(it));
        let is_a_record = before[keyword] == "record" && before.get(keyword + 1) != Some(&"(");
        (is_a_record || !is_something_else).then_some(keyword)
    }

    /// The name of the class, struct or enum that this declaration defines.
    pub fn type_name(&self) -> Option<&'a str> {
        let name = *self.head.get(self.type_keyword_index()? + 1)?;
        code::is_a_word(name).then_some(name)
    }

    /// The constants of the enum that this declaration defines.
    pub fn enum_constants(&self) -> Vec<&'a str> {
        if !self.has_token("enum") || self.type_keyword_index().is_none() {
            return Vec::new();
        }
        // Java's enums may have methods, which come after a `;`.
        let (mut constants, mut at) = (Vec::new(), 0);
        while let Some(&token) = self.body.get(at).filter(|it| **it != ";") {
            if at == 0 || self.body[at - 1] == "," {
                constants.push(token);
            }
            at += tokens_inside_brackets(&self.body[at..]).map_or(1, |inside| inside.len() + 2);
        }
        constants
    }

    /// The names of the declared function or variables: `a` and `b` in `static int a = 1, b[2];`.
    pub fn names(&self) -> Vec<&'a str> {
        let mut head = &self.head[..];
        if self.type_keyword_index().is_some() {
            head = head.rsplit(|it| *it == "{").next().unwrap_or_default();
        }
        let (mut names, mut last_word) = (Vec::new(), None);
        let (mut open_angles, mut is_in_a_value) = (0, false);
        for (at, &token) in head.iter().enumerate() {
            match token {
                // The comma in `Map<String, Integer>` does not start another variable.
                "<" if head[at..].contains(&">") => open_angles += 1,
                ">" if open_angles > 0 => open_angles -= 1,
                _ if open_angles > 0 => {}
                "," | ";" | "=" | "{" => {
                    names.extend(last_word.take());
                    is_in_a_value = token == "=";
                }
                _ if is_in_a_value => {}
                "(" => break,
                // Skip a name such as `Player::roll`, because the class `Player` has already
                // declared it.
                _ if head[..at].ends_with(&[":", ":"]) => last_word = None,
                _ if code::is_a_word(token) => last_word = Some(token),
                _ => {}
            }
        }
        names.extend(last_word);
        names
    }
}
