//! A generator is a function that makes a random input. It gets all its random numbers from
//! [`Choices`], which records them in a list.
//!
//! The generator can also take its numbers from a given list. Any list gives a valid input, because
//! the generator still makes the input. So `kata stress` can make an input smaller without
//! understanding the input: it only makes the list smaller. For that to work, 0 must always be the
//! simplest choice, such as the smallest number or the end of a loop.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

pub struct Choices {
    source: NumberSource,
    pub recorded: Vec<u32>,
}

enum NumberSource {
    /// Unlike `StdRng`, this algorithm gives the same numbers in every version of the library
    /// `rand`.
    Random(Xoshiro256PlusPlus),
    Replay(Vec<u32>),
}

impl Choices {
    /// Makes the random choices for input number `run`. The same seed and number give the same
    /// choices.
    pub fn random(seed: i64, run: usize) -> Choices {
        let base: u64 = Xoshiro256PlusPlus::seed_from_u64(seed as u64).random();
        let rng = Xoshiro256PlusPlus::seed_from_u64(base ^ run as u64);
        Choices {
            source: NumberSource::Random(rng),
            recorded: Vec::new(),
        }
    }

    /// Replays the choices in `list`. After the end of the list, every choice is 0.
    pub fn replay(list: Vec<u32>) -> Choices {
        Choices {
            source: NumberSource::Replay(list),
            recorded: Vec::new(),
        }
    }

    /// Chooses a number from 0 to `n - 1`.
    pub fn number_below(&mut self, n: u32) -> u32 {
        let choice = match &mut self.source {
            NumberSource::Random(rng) => rng.random_range(0..n),
            NumberSource::Replay(list) => {
                list.get(self.recorded.len()).map_or(0, |choice| choice % n)
            }
        };
        self.recorded.push(choice);
        choice
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.number_below(options.len() as u32) as usize]
    }

    /// Returns a name such as `kibo7`. It ends in a digit, so it is never a word that a game knows.
    pub fn random_name(&mut self) -> String {
        let syllables = ["ba", "ki", "mo", "zu", "ren", "tal", "vix", "dor"];
        let (first, second) = (self.pick(&syllables), self.pick(&syllables));
        format!("{first}{second}{}", self.number_below(100))
    }

    /// Makes a list of 1 to `max_length` values. We do not choose the length first. Instead, a
    /// separate choice before each further value says whether the list continues. So `stress` can
    /// remove one value by removing a few neighbouring choices, and the other values stay the same.
    pub fn random_list<T>(
        &mut self,
        max_length: usize,
        value: impl Fn(&mut Choices) -> T,
    ) -> Vec<T> {
        let mut values = vec![value(self)];
        while values.len() < max_length && self.number_below(5) > 0 {
            values.push(value(self));
        }
        values
    }
}
