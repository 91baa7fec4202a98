//! The flags that several commands share.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use anyhow::Result;

use super::output;
use crate::grade::Exam;
use crate::katas::Kata;
use crate::process::Limits;

#[derive(Clone, clap::Args)]
pub struct LimitFlags {
    /// The time limit for each case. Time when the program sleeps is included, but time when the
    /// computer is busy with other programs is not [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// The memory (RAM) limit for each case, including child processes [default: 512]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..1 << 32))]
    memory_limit: Option<u64>,
}

impl LimitFlags {
    pub fn limits(&self) -> Limits {
        let time = self.time_limit.unwrap_or(Limits::USUAL.time);
        let memory_mib = self.memory_limit.unwrap_or(Limits::USUAL.memory_mib);
        Limits {
            time,
            memory_mib,
            ..Limits::USUAL
        }
    }

    /// Turns these flags back into command-line arguments, such as `--time-limit 2`.
    pub fn to_args(&self) -> Vec<String> {
        let seconds = self.time_limit.map(|time| time.as_secs_f64());
        [
            flag_args("--time-limit", seconds),
            flag_args("--memory-limit", self.memory_limit),
        ]
        .concat()
    }
}

/// The flags that say how a class is marked.
#[derive(clap::Args)]
pub struct MarkingFlags {
    /// A weight for each step, such as 1,1,2 [default: all the same]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    weights: Vec<f64>,
    /// The share of its marks that a near case earns. A case is near if only its wording or its
    /// exit code is wrong [default: 75]
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u8).range(0..=100))]
    near: Option<u8>,
    #[command(flatten)]
    limits: LimitFlags,
}

impl MarkingFlags {
    /// Also prints warnings about the cases and steps that are not marked.
    pub fn build_exam<'a>(&self, kata: &'a Kata, seed: i64) -> Result<Exam<'a>> {
        let near_credit = f64::from(self.near.unwrap_or(75)) / 100.0;
        let exam = Exam::new(kata, seed, &self.weights, near_credit, self.limits.limits())?;
        exam.notes()
            .iter()
            .for_each(|note| output::print_note(note));
        Ok(exam)
    }

    pub fn to_args(&self) -> Vec<String> {
        let weights: Vec<String> = self.weights.iter().map(f64::to_string).collect();
        let weights = (!weights.is_empty()).then(|| weights.join(","));
        [
            flag_args("--weights", weights),
            flag_args("--near", self.near),
            self.limits.to_args(),
        ]
        .concat()
    }
}

/// Returns a random seed that is not negative. The standard library has no simple function for
/// random numbers. But each new `RandomState` hashes with a random key, so any hash from it is a
/// random number.
pub fn random_seed() -> i64 {
    (RandomState::new().hash_one(()) >> 1) as i64
}

/// Returns a flag and its value, such as `--seed` and `42`. Without a value, the list is empty.
pub fn flag_args(name: &str, value: Option<impl ToString>) -> Vec<String> {
    value.map_or(Vec::new(), |value| {
        vec![name.to_string(), value.to_string()]
    })
}

pub fn parse_positive_count(text: &str) -> Result<usize, &'static str> {
    text.parse()
        .ok()
        .filter(|count| *count > 0)
        .ok_or("give a whole number, 1 or more")
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero() && time.as_secs() < 1 << 32)
        .ok_or("give a number of seconds above 0, such as 2.5")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_the_flag_the_time_limit_is_5_seconds() {
        let flags = LimitFlags {
            time_limit: None,
            memory_limit: None,
        };
        assert_eq!(flags.limits().time, Duration::from_secs(5));
    }
}
