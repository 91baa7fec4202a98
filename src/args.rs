//! Command-line arguments.
//!
//! A game reads its flags one by one, and each flag is removed from [`Args`] when it is read. An
//! argument that is left at the end is unknown to the game, so it is an error. In this way, no code
//! needs a list of all the flags.

use crate::error::Error;
use crate::text::quoted;

/// The command-line arguments that the game has not read yet.
#[derive(Debug)]
pub struct Args {
    words: Vec<String>,
}

impl Args {
    /// Makes `Args` from the words of a command line. Do not include the program's name.
    pub fn new(words: impl IntoIterator<Item = impl Into<String>>) -> Args {
        Args {
            words: words.into_iter().map(Into::into).collect(),
        }
    }

    /// Removes a flag that has no value, such as `--echo`, and tells whether it was there.
    pub(crate) fn take_flag(&mut self, flag: &str) -> bool {
        let before = self.words.len();
        self.words.retain(|word| word != flag);
        self.words.len() < before
    }

    /// Removes `--flag VALUE` or `--flag=VALUE`, and returns the value. If the flag appears twice,
    /// the last value is used. `parse` must return `None` for a bad value. `expected` describes a
    /// good value, for the error message.
    pub(crate) fn take_value<T>(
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
                // The flag was just removed, so its value is now at `index`.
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

    /// Removes `--seed N`, and returns N, the start value for the random numbers.
    pub(crate) fn take_seed(&mut self) -> Result<Option<i64>, Error> {
        let parse = |text: &str| text.parse().ok();
        self.take_value("--seed", "a signed 64-bit integer", parse)
    }

    /// Removes and returns the first argument that does not start with `-`. Read the flags before
    /// you call this. Otherwise, in `--seed 5 mysave`, this would return `5` and not `mysave`.
    pub(crate) fn take_word(&mut self) -> Option<String> {
        let is_plain = |word: &String| !word.is_empty() && !word.starts_with('-');
        let index = self.words.iter().position(is_plain)?;
        Some(self.words.remove(index))
    }

    /// Call this after reading all the arguments that the game knows. Fails if any other argument
    /// is left.
    pub fn finish(self) -> Result<(), Error> {
        if let Some(word) = self.words.first() {
            let cause = format!("unexpected argument {}", quoted(word));
            return Err(Error::Usage(cause));
        }
        Ok(())
    }
}
