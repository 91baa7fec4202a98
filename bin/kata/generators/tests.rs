//! The generated inputs reach the games' corners, and never need an extra.

use super::*;

/// The inputs and the outputs of 100 runs.
fn played(kata: &str) -> Vec<(String, String)> {
    let play = |run| {
        let case = generate(
            kata.parse().unwrap(),
            &mut Choices::random(1, run),
            run as i64,
        )
        .unwrap();
        (case.input.text().unwrap(), case.answer.text().unwrap())
    };
    (0..100).map(play).collect()
}

fn assert_reaches(games: &[(String, String)], corners: &[&str]) {
    for corner in corners {
        assert!(
            games
                .iter()
                .any(|(input, output)| input.contains(corner) || output.contains(corner)),
            "{corner}"
        );
    }
}

#[test]
fn priest_reaches_hp_0_a_second_angelus_and_the_largest_party() {
    assert_reaches(
        &played("priest"),
        &[" 0/", "Angelus\nAngelus", "\n9\nDivineShield"],
    );
}

#[test]
fn valley_reaches_both_winners_and_a_second_game_with_an_answer_to_each_question() {
    let games = played("valley");
    assert_reaches(
        &games,
        &["Human wins", "Computer wins", "(y/n)\n\nValley Game"],
    );
    for (input, output) in games {
        assert_eq!(input.lines().count(), output.matches("(y/n)").count());
        assert!(output.ends_with("Play again? (y/n)\nGoodbye.\n") && !output.contains("Please"));
    }
}

#[test]
fn owca_reaches_every_command_and_ends_by_exit() {
    let games = played("owca");
    let corners = "Welcome, Agent|Welcome back, Admin|Logged out|Commands for|Details of|You earn|You lost|\
        You caught|drinks it|cleared: 5|You bought|is now level|Jackpot!|On sale:|No longer on sale|is species|Saved to|Replace";
    assert_reaches(&games, &corners.split('|').collect::<Vec<_>>());
    for (input, output) in games {
        assert_eq!(
            input.lines().count(),
            output
                .lines()
                .filter(|line| line.contains('?') && !line.starts_with("New here"))
                .count()
        );
        assert!(input.contains("exit\n") && !output.contains("Unknown command"));
    }
}
