//! Generates the same random numbers as Java's `java.util.Random`, so that solutions in Java and
//! Rust can print the same output. In owca, this is the feature F00.
//!
//! The method is called a linear congruential generator (LCG). The generator stores one number, the
//! state. To get the next state, it multiplies the state by a constant, adds another constant, and
//! keeps the lowest 48 bits. The lowest bits of the state repeat in a short pattern, so only the
//! highest 31 bits are used. This file calls such a 31-bit number a "draw".

use std::collections::hash_map::RandomState;
use std::hash::{BuildHasher, Hasher};
use std::ops::RangeInclusive;

const MULTIPLIER: u64 = 0x5_DEEC_E66D;
const INCREMENT: u64 = 11;
/// The state has 48 bits, so it has 2^48 possible values.
const STATE_COUNT: u64 = 1 << 48;
/// A draw (one result of `step`) has 31 bits, so it has 2^31 possible values.
const DRAW_COUNT: u64 = 1 << 31;

/// A generator of random numbers. The same seed (start value) always gives the same numbers.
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
    /// Makes a generator, as `new Random(seed)` does in Java.
    pub fn new(seed: i64) -> Lcg {
        Lcg {
            state: (seed as u64 ^ MULTIPLIER) % STATE_COUNT,
        }
    }

    /// A random number from 0 to `n - 1`, the same as `nextInt(n)` in Java. `n` must be from 1 to
    /// 2^31 - 1.
    ///
    /// # Panics
    ///
    /// Panics if `n` is 0. It may also panic if `n` is larger than 2^31.
    pub fn below(&mut self, n: u64) -> u64 {
        // If `n` is a power of two, `% n` would keep only the lowest bits, which are the least
        // random. So Java uses the highest bits instead.
        if n.is_power_of_two() {
            return n * self.step() / DRAW_COUNT;
        }
        assert!(0 < n && n < DRAW_COUNT, "n must be from 1 to 2^31 - 1");
        // Ignore the highest few random numbers, so that every result of `% n` is equally likely.
        // For example, if the random numbers were 0 to 9 and `n` were 3, the result 0 would be too
        // common. `fair_draws` would then be 9, and the number 9 would be ignored.
        let fair_draws = DRAW_COUNT - DRAW_COUNT % n;
        loop {
            let bits = self.step();
            if bits < fair_draws {
                return bits % n;
            }
        }
    }

    /// A random number in a range: `within(5..=30)` gives a number from 5 to 30, both included.
    pub(crate) fn within(&mut self, range: RangeInclusive<u64>) -> u64 {
        let (least, most) = range.into_inner();
        least + self.below(most - least + 1)
    }

    /// Returns a random element of `choices`. If `choices` is empty, it returns `None`, and the
    /// generator's state does not change.
    pub(crate) fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        if choices.is_empty() {
            return None;
        }
        let index = self.below(choices.len() as u64);
        choices.get(index as usize)
    }

    /// Computes the generator's next state, and returns its highest 31 bits as a random number.
    pub(crate) fn step(&mut self) -> u64 {
        // The product may not fit in a `u64`, and then `*` could panic. `wrapping_mul` keeps only
        // the lowest 64 bits instead. That is enough, because the state needs only the lowest 48.
        let product = self.state.wrapping_mul(MULTIPLIER);
        self.state = product.wrapping_add(INCREMENT) % STATE_COUNT;
        self.state >> (48 - 31)
    }
}

/// Returns a random number that is different in each run of the program. `std` has no function for
/// this. But `std` starts each new hasher (the hash function of a `HashMap`) with a random key. So
/// the result of a new hasher is a random number.
pub(crate) fn system_random() -> u64 {
    RandomState::new().build_hasher().finish()
}
