//! Everything that a release has made public, used as an outside program would. If this file stops
//! compiling, so does somebody's program: add to it, but never change what is here.

use std::error::Error as StdError;
use std::io::{self, BufRead, Write};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::process::ExitCode;

use game_katas::args::Args;
use game_katas::console::Console;
use game_katas::owca::{LoadError, Loaded, SaveError, World};
use game_katas::program::{self, Error};
use game_katas::rng::Lcg;
use game_katas::valley::{Chances, Optimal, Position};
use game_katas::{owca, priest, valley};

type Outcome = Result<(), Error>;

#[test]
fn functions_keep_their_signatures() {
    let _: fn(Vec<String>) -> Args = Args::new;
    let _: fn([&'static str; 2]) -> Args = Args::new;
    let _: fn(Args) -> Outcome = Args::finish;
    let _: fn() -> Console<'static> = Console::standard;
    let _: fn(i64) -> Lcg = Lcg::new;
    let _: fn(&mut Lcg, u64) -> u64 = Lcg::below;

    let _: fn(Args, Option<i64>) -> Result<valley::Options, Error> = valley::Options::parse;
    let _: fn(Console<'_>, valley::Options) -> Outcome = valley::run;
    let _: fn(usize) -> Optimal = Optimal::solve;
    let _: fn(&Optimal, Position) -> Chances = Optimal::chances;
    let _: fn(Chances) -> bool = Chances::favour_rolling;

    let _: fn(Args, Option<i64>) -> Result<owca::Options, Error> = owca::Options::parse;
    let _: fn(Console<'_>, owca::Options, &Path) -> Outcome = owca::run;
    let _: fn(u64, u64, u64) -> u64 = owca::damage;
    let _: fn(u64, u64) -> u64 = owca::stat_at_level;
    let _: fn(&Path) -> Result<Loaded, LoadError> = owca::load;
    let _: fn(&World, &Path) -> Result<(), SaveError> = owca::save;

    const _: [&str; 3] = [priest::HELP, valley::HELP, owca::HELP];
}

/// These compile only while the generic functions ask no more of their arguments than they did.
#[allow(dead_code)]
mod bounds {
    use super::*;

    fn args(words: impl IntoIterator<Item = impl Into<String>>) -> Args {
        Args::new(words)
    }

    fn console<'a>(a: impl BufRead + 'a, b: impl Write + 'a, c: impl Write + 'a) -> Console<'a> {
        Console::new(a, b, c)
    }

    fn main(name: &str, help: &str, kata: impl FnOnce(Args) -> Outcome) -> ExitCode {
        program::run(name, help, kata)
    }

    fn priest(input: impl BufRead, output: impl Write) -> Outcome {
        priest::run(input, output)
    }

    fn priest_asking(input: impl BufRead, output: impl Write, questions: impl Write) -> Outcome {
        priest::run_with_questions(input, output, questions)
    }
}

#[test]
fn types_keep_their_traits() {
    fn is_plain_data<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    fn is_error<T: StdError + Send + Sync + Unpin + 'static>() {}
    fn is_copy<T: Copy>() {}
    fn is_unpin<T: Unpin>() {}

    is_plain_data::<(Args, Lcg)>();
    is_plain_data::<(valley::Options, Optimal, Chances, Position)>();
    is_plain_data::<(owca::Options, World, Loaded, LoadError)>();
    is_error::<Error>();
    is_error::<LoadError>();
    is_error::<SaveError>();
    is_copy::<(Chances, Position)>();
    is_unpin::<Console<'_>>();
}

#[test]
fn structs_keep_their_fields() {
    let position = Position {
        score: 0_usize,
        opponent: 0_usize,
        turn_total: 21_usize,
    };
    let Chances { roll, hold } = Optimal::solve(100).chances(position);
    let _: [f64; 2] = [roll, hold];
    assert!(!Chances { roll, hold }.favour_rolling());

    let _: fn(Loaded) -> (World, Vec<String>) = |loaded| (loaded.world, loaded.warnings);
}

#[test]
fn enums_keep_their_variants() {
    let cause = || io::Error::from(io::ErrorKind::Other);
    let errors = [
        Error::Usage("bad flag".to_string()),
        Error::Input("bad line".to_string()),
        Error::Output(cause()),
        Error::Interrupted,
    ];
    assert_eq!(errors[0].to_string(), "bad flag (try --help)");

    // A `match` with no `_` arm is allowed on this one, so it can gain no variant either.
    for error in [SaveError::Failed(cause()), SaveError::Untidy(cause())] {
        let _: io::Error = match error {
            SaveError::Failed(cause) | SaveError::Untidy(cause) => cause,
        };
    }
}
