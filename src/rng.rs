//! The random numbers of `java.util.Random`, so that a solution in Java gets the same ones.
//!
//! It is a linear congruential generator (LCG): multiply, add, and keep the low 48 bits. The lowest
//! of those bits repeat soon, so only the top 31 are used. One such 31-bit number is called a draw.

use std::collections::hash_map::RandomState;
use std::hash::{BuildHasher, Hasher};
use std::ops::RangeInclusive;

const MULTIPLIER: u64 = 0x5_DEEC_E66D;
const INCREMENT: u64 = 11;
/// How many different states there are, and how many different draws.
const STATES: u64 = 1 << 48;
const DRAWS: u64 = 1 << 31;

/// A seeded source of random numbers.
///
/// ```
/// let mut rng = game_katas::rng::Lcg::new(42);
/// let faces: Vec<u64> = (0..4).map(|_| rng.below(6) + 1).collect();
/// assert_eq!(faces, [3, 4, 1, 3]);
/// ```
#[derive(Debug)]
pub struct Lcg {
    state: u64,
}

impl Lcg {
    /// Java's `new Random(seed)`.
    pub fn new(seed: i64) -> Lcg {
        Lcg {
            state: (seed as u64 ^ MULTIPLIER) % STATES,
        }
    }

    /// Java's `nextInt(n)`: a number from 0 to `n - 1`, for an `n` from 1 to 2^31 - 1.
    ///
    /// # Panics
    ///
    /// If `n` is 0. One over 2^31 is not supported either, and may panic.
    pub fn below(&mut self, n: u64) -> u64 {
        // `%` would keep only a draw's lowest bits here, so Java scales the whole draw down.
        if n.is_power_of_two() {
            return n * self.step() / DRAWS;
        }
        assert!(0 < n && n < DRAWS, "n must be from 1 to 2^31 - 1");
        // Draws above the last whole multiple of `n` would make small results more likely, so they
        // are skipped.
        let fair_draws = DRAWS - DRAWS % n;
        loop {
            let bits = self.step();
            if bits < fair_draws {
                return bits % n;
            }
        }
    }

    /// A number in a range: `within(5..=30)` is from 5 to 30, both included.
    pub(crate) fn within(&mut self, range: RangeInclusive<u64>) -> u64 {
        let (least, most) = range.into_inner();
        least + self.below(most - least + 1)
    }

    /// A random one of `choices`. If there are none, it gives `None` and uses no random number.
    pub(crate) fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        if choices.is_empty() {
            return None;
        }
        let index = self.below(choices.len() as u64);
        choices.get(index as usize)
    }

    /// Goes to the next state, and gives 31 random bits.
    pub(crate) fn step(&mut self) -> u64 {
        // The product overflows on purpose, since only its low bits are kept. `*` would panic.
        let product = self.state.wrapping_mul(MULTIPLIER);
        self.state = product.wrapping_add(INCREMENT) % STATES;
        self.state >> (48 - 31)
    }
}

/// A number that is different every time. `std` has no random numbers, but it gives each new hasher
/// a random key. So the hash of no data is a random number.
pub(crate) fn system_random() -> u64 {
    RandomState::new().build_hasher().finish()
}
