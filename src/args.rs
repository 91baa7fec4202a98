//! Command-line arguments. A kata takes out the ones that it knows; any left over are a mistake.

use crate::program::{quoted, Error};

/// The arguments that nobody has taken yet.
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

    /// Takes a flag that stands alone, and tells whether it was there.
    pub(crate) fn switch(&mut self, flag: &str) -> bool {
        let before = self.words.len();
        self.words.retain(|word| word != flag);
        self.words.len() < before
    }

    /// Takes `--flag VALUE` or `--flag=VALUE`. `parse` gives `None` for a value that is not the
    /// `expected` kind.
    pub(crate) fn value<T>(
        &mut self,
        flag: &str,
        expected: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let mut last = None;
        while let Some(at) = self
            .words
            .iter()
            .position(|w| w.split('=').next() == Some(flag))
        {
            let text = match self.words.remove(at).split_once('=') {
                Some((_, text)) => text.to_string(),
                None if at < self.words.len() => self.words.remove(at),
                None => return Err(Error::Usage(format!("{flag} needs {expected}"))),
            };
            let wrong = || Error::Usage(format!("{flag} needs {expected}, not {}", quoted(&text)));
            last = Some(parse(&text).ok_or_else(wrong)?);
        }
        Ok(last)
    }

    /// Takes `--seed N`.
    pub(crate) fn seed(&mut self) -> Result<Option<i64>, Error> {
        self.value("--seed", "a signed 64-bit integer", |text| {
            text.parse().ok()
        })
    }

    /// Takes the first word that is not a flag. Take the flags and their values first.
    pub(crate) fn word(&mut self) -> Option<String> {
        let at = self
            .words
            .iter()
            .position(|word| !word.is_empty() && !word.starts_with('-'))?;
        Some(self.words.remove(at))
    }

    /// Fails if any argument is left.
    pub fn finish(self) -> Result<(), Error> {
        match self.words.first() {
            Some(word) => Err(Error::Usage(format!(
                "unexpected argument {}",
                quoted(word)
            ))),
            None => Ok(()),
        }
    }
}
