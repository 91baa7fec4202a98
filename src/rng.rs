//! The random numbers of `java.util.Random`, so that a solution in Java draws the same ones.
//!
//! It is a linear congruential generator (LCG): multiply, add, and keep the low 48 bits. The lowest
//! of those repeat soon, so a draw uses only the top 31.

const MULTIPLIER: u64 = 0x5_DEEC_E66D;
const INCREMENT: u64 = 11;
const STATES: u64 = 1 << 48;
const DRAWS: u64 = 1 << 31;

/// A seeded source of random numbers.
///
/// ```
/// let mut rng = game_katas::rng::Lcg::new(42);
/// let faces: Vec<u64> = (0..4).map(|_| rng.below(6) + 1).collect();
/// assert_eq!(faces, [3, 4, 1, 3]);
/// ```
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
    pub fn below(&mut self, n: u64) -> u64 {
        if n.is_power_of_two() {
            return n * self.step() / DRAWS;
        }
        // Draws past the last whole multiple of `n` would favour small results.
        let fair_draws = DRAWS - DRAWS % n;
        loop {
            let bits = self.step();
            if bits < fair_draws {
                return bits % n;
            }
        }
    }

    /// One of `choices`, or `None`, without a draw, if there are none.
    pub(crate) fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        if choices.is_empty() {
            return None;
        }
        choices.get(self.below(choices.len() as u64) as usize)
    }

    /// Moves on, and gives 31 random bits.
    pub(crate) fn step(&mut self) -> u64 {
        self.state = self.state.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT) % STATES;
        self.state >> 17
    }
}
