//! Priest: the assignment's example, every refusal, and HP on random battles.

use std::path::Path;

use predicates::str::diff;
use rand::prelude::*;

use crate::support::{numbers, program, scenarios};

/// Kept apart from the cases, where `cargo refresh` could rewrite it.
#[test]
fn the_assignments_example_holds_with_and_without_its_comments() {
    let answer = "\
StartHP: 600/600 800/800 660/660 720/720
Angelus: 750/750 1000/1000 825/825 900/900
ArrowRain: 558/750 811/1000 634/825 710/900
AreaHeal: 750/750 1000/1000 825/825 900/900
ArrowRain: 558/750 811/1000 634/825 710/900
DivineShield: 558/750 811/1000 634/825 710/900
ArrowRain: 558/750 622/1000 443/825 520/900
GameEnd
";
    let example = "4\n25 35 28 31\n200\n3\nAngelus\nAreaHeal\nDivineShield\n";
    for input in [
        example.to_string(),
        example.replace('\n', " //<- Jumlah Player\n"),
    ] {
        program("priest", Path::new("."))
            .write_stdin(input)
            .assert()
            .success()
            .stdout(answer);
    }
}

fn refuses(input: impl Into<Vec<u8>>, message: &str) {
    let run = program("priest", Path::new("."))
        .write_stdin(input)
        .assert();
    run.code(1)
        .stdout("")
        .stderr(diff(format!("priest: {message}\n")));
}

const A_SKILL: &str = "expected a skill (AreaHeal, Angelus or DivineShield)";

#[test]
fn refuses_a_number_out_of_range() {
    refuses("0", "line 1: found \"0\", expected the party size (1-9)");
    refuses("10", "line 1: found \"10\", expected the party size (1-9)");
    refuses("2\n5 0", "line 2: found \"0\", expected a VIT (1-99)");
    refuses("2\n\n100", "line 3: found \"100\", expected a VIT (1-99)");
    refuses(
        "1 1 -5",
        "line 1: found \"-5\", expected the ATK (1-1000000000)",
    );
    refuses(
        "1 1 1000000001",
        "line 1: found \"1000000001\", expected the ATK (1-1000000000)",
    );
    refuses(
        "1 1 1 10",
        "line 1: found \"10\", expected the number of turns (1-9)",
    );
}

#[test]
fn refuses_a_number_too_big_for_any_type() {
    let found = "9".repeat(40);
    refuses(
        "9".repeat(99),
        &format!("line 1: found \"{found}...\", expected the party size (1-9)"),
    );
}

#[test]
fn refuses_an_unknown_skill() {
    refuses(
        "1 1 1 2\nAngelus\nFireball",
        &format!("line 3: found \"Fireball\", {A_SKILL}"),
    );
}

#[test]
fn refuses_a_missing_value() {
    refuses(
        "",
        "line 1: found the end of the input, expected the party size (1-9)",
    );
    refuses(
        "1\n1\n1\n2\nAngelus\n",
        &format!("line 6: found the end of the input, {A_SKILL}"),
    );
}

#[test]
fn refuses_bytes_that_are_not_text() {
    refuses(
        *b"1 1 1 1 \xFF\x1B",
        &format!("line 1: found \"\u{FFFD}\u{FFFD}\", {A_SKILL}"),
    );
}

#[test]
fn a_line_may_have_4096_bytes_and_no_more() {
    for end in ["", "\n", "\r\n"] {
        let longest = format!("{:4096}{end}", "1 1 1 1 Angelus");
        program("priest", Path::new("."))
            .write_stdin(longest.clone())
            .assert()
            .success();
        refuses(
            format!(" {longest}"),
            "line 1: found over 4096 bytes, expected the party size (1-9)",
        );
    }
}

#[test]
fn arrow_rain_takes_atk_less_def_but_at_least_1_and_hp_stays_within_0_and_its_maximum() {
    let (mut stopped_at_0, mut least_hits) = (0, 0);
    for (seed, mut rng) in scenarios(300) {
        let (size, turns) = (rng.random_range(1..=9), rng.random_range(1..=9));
        let vits: Vec<i64> = (0..size).map(|_| rng.random_range(1..=99)).collect();
        let atk: i64 = rng.random_range(1..=900);
        let mut input = format!("{size}");
        for vit in &vits {
            input += &format!(" {vit}");
        }
        input += &format!(" {atk} {turns}");
        for _ in 0..turns {
            input += [" AreaHeal", " Angelus", " DivineShield"]
                .choose(&mut rng)
                .unwrap();
        }

        let mut output = Vec::new();
        game_katas::priest::run(input.as_bytes(), &mut output).unwrap();
        let output = String::from_utf8(output).unwrap();
        let values = numbers(&output);
        assert_eq!(values.len(), 2 * size * (1 + 2 * turns), "seed {seed}");
        assert!(values.chunks(2).all(|hp| hp[0] <= hp[1]), "seed {seed}");

        // Signed numbers, so that an HP that should have stopped at 0 shows as below it.
        let hp = |line: &str, member: usize| numbers(line)[2 * member] as i64;
        let lines: Vec<&str> = output.lines().skip(1).collect();
        for turn in lines.chunks_exact(2) {
            let shielded = usize::from(turn[0].starts_with("DivineShield"));
            for (member, vit) in vits.iter().enumerate().skip(shielded) {
                let left = hp(turn[0], member) - (atk - vit / 3).max(1);
                assert_eq!(hp(turn[1], member), left.max(0), "seed {seed}");
                stopped_at_0 += usize::from(left < 0);
                least_hits += usize::from(atk <= vit / 3);
            }
        }
    }
    assert!(stopped_at_0 > 100 && least_hits > 10);
}
