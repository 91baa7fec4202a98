//! A generator's only source of randomness, which remembers what it chose.
//!
//! Any list of numbers can be replayed, and gives a valid input, because the generator made it. So
//! `stress` shrinks an input without understanding it: it shrinks the list. For that to work, a
//! generator makes 0 its simplest choice: the smallest number, or the way out of a loop.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

pub struct Choices {
    source: NumberSource,
    pub made: Vec<u32>,
}

enum NumberSource {
    /// Unlike `StdRng`, this one gives the same numbers in every version of rand.
    Random(Xoshiro256PlusPlus),
    Replay(Vec<u32>),
}

impl Choices {
    /// The choices for input number `run` of a seed.
    pub fn random(seed: i64, run: usize) -> Choices {
        let base: u64 = Xoshiro256PlusPlus::seed_from_u64(seed as u64).random();
        let rng = Xoshiro256PlusPlus::seed_from_u64(base ^ run as u64);
        Choices {
            source: NumberSource::Random(rng),
            made: Vec::new(),
        }
    }

    /// These choices, and then 0 for ever.
    pub fn replay(list: Vec<u32>) -> Choices {
        Choices {
            source: NumberSource::Replay(list),
            made: Vec::new(),
        }
    }

    pub fn below(&mut self, n: u32) -> u32 {
        let choice = match &mut self.source {
            NumberSource::Random(rng) => rng.random_range(0..n),
            NumberSource::Replay(list) => list.get(self.made.len()).map_or(0, |choice| choice % n),
        };
        self.made.push(choice);
        choice
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len() as u32) as usize]
    }

    /// A name such as `kibo7`. The digit keeps it from being a word that a game knows.
    pub fn name(&mut self) -> String {
        let syllables = ["ba", "ki", "mo", "zu", "ren", "tal", "vix", "dor"];
        let (first, second) = (self.pick(&syllables), self.pick(&syllables));
        format!("{first}{second}{}", self.below(100))
    }

    /// From one to `most` values. Each comes after its own choice to go on, so that taking a few
    /// neighbouring choices out of the list takes out one value and leaves the others as they were.
    pub fn list<T>(&mut self, most: usize, value: impl Fn(&mut Choices) -> T) -> Vec<T> {
        let mut values = vec![value(self)];
        while values.len() < most && self.below(5) > 0 {
            values.push(value(self));
        }
        values
    }
}
