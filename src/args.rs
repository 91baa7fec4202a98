//! Command-line arguments.
//!
//! A game removes the arguments that it knows, one kind at a time. Any argument that is left must
//! be a mistake, so no code needs a list of all the flags.

use crate::error::Error;
use crate::text::quoted;

/// The arguments that nobody has taken yet.
#[derive(Debug)]
pub struct Args {
    words: Vec<String>,
}

impl Args {
    /// The words of a command line, without the program's name.
    pub fn new(words: impl IntoIterator<Item = impl Into<String>>) -> Args {
        Args {
            words: words.into_iter().map(Into::into).collect(),
        }
    }

    /// Removes a flag that has no value, such as `--echo`, and tells whether it was there.
    pub(crate) fn switch(&mut self, flag: &str) -> bool {
        let before = self.words.len();
        self.words.retain(|word| word != flag);
        self.words.len() < before
    }

    /// Removes `--flag VALUE` or `--flag=VALUE`, and gives the value. If the flag is given twice,
    /// the last value is used. `parse` gives `None` for a value that is not of the `expected` kind.
    pub(crate) fn value<T>(
        &mut self,
        flag: &str,
        expected: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let needs = format!("{flag} needs {expected}");
        let is_flag = |word: &String| word == flag || word.starts_with(&format!("{flag}="));
        let mut value = None;
        while let Some(index) = self.words.iter().position(is_flag) {
            let word = self.words.remove(index);
            let text = match word.split_once('=') {
                Some((_, text)) => text.to_string(),
                // The word after the flag has moved up into its place.
                None if index < self.words.len() => self.words.remove(index),
                None => return Err(Error::Usage(needs)),
            };
            value = parse(&text);
            if value.is_none() {
                return Err(Error::Usage(format!("{needs}, not {}", quoted(&text))));
            }
        }
        Ok(value)
    }

    /// Takes `--seed N`.
    pub(crate) fn seed(&mut self) -> Result<Option<i64>, Error> {
        let parse = |text: &str| text.parse().ok();
        self.value("--seed", "a signed 64-bit integer", parse)
    }

    /// Takes the first word that is not a flag. Take the flags and their values first.
    pub(crate) fn word(&mut self) -> Option<String> {
        let is_plain = |word: &String| !word.is_empty() && !word.starts_with('-');
        let index = self.words.iter().position(is_plain)?;
        Some(self.words.remove(index))
    }

    /// Fails if any argument is left.
    pub fn finish(self) -> Result<(), Error> {
        if let Some(word) = self.words.first() {
            let cause = format!("unexpected argument {}", quoted(word));
            return Err(Error::Usage(cause));
        }
        Ok(())
    }
}
