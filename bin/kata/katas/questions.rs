//! Finds the questions in a game's output.
//!
//! In valley and owca, each question is a whole line of output, and one line of input answers it.
//! So the first question belongs to the first line of input, and so on.

/// For each line of `input`, returns the line number of the question in `output` that the line
/// answers. The first line is 1. Returns `None` if the number of questions does not match the
/// number of input lines. For example, the game priest reads input but asks no questions.
pub fn question_line_numbers(input: &str, output: &str) -> Option<Vec<usize>> {
    let mut questions: Vec<usize> = (1..)
        .zip(output.lines())
        .filter(|(_, line)| is_a_question(line))
        .map(|(number, _)| number)
        .collect();
    let answers = input.lines().count();
    // We allow one more question than answers. If the input ends before the game does, the last
    // question gets no answer.
    let fits = questions.len() == answers || questions.len() == answers + 1;
    questions.truncate(answers);
    fits.then_some(questions)
}

/// A question ends with `?`, or has brackets after the `?`, as in `Roll again? (y/n)` and
/// `Command? [guest]`.
pub fn is_a_question(line: &str) -> bool {
    let line = line.trim_end();
    line.ends_with('?')
        || line.contains("? (") && line.ends_with(')')
        || line.contains("? [") && line.ends_with(']')
}

#[cfg(test)]
mod tests {
    use super::question_line_numbers;

    const GAME_OUTPUT: &str =
        "New here? Type register.\nCommand? [guest]\nUsername?\nHi.\nSure? (y/n)\n";

    #[test]
    fn each_line_of_input_belongs_to_one_question() {
        assert_eq!(
            question_line_numbers("login\n\nn\n", GAME_OUTPUT),
            Some(vec![2, 3, 5])
        );
        assert_eq!(
            question_line_numbers("login\nann", GAME_OUTPUT),
            Some(vec![2, 3])
        );
    }

    #[test]
    fn nothing_is_guessed_when_the_input_does_not_match_the_questions() {
        assert_eq!(question_line_numbers("1\n2\n3\n4\n", GAME_OUTPUT), None);
        assert_eq!(question_line_numbers("1 2\n", "3\n"), None);
    }
}
