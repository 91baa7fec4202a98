import java.util.Scanner;

/** A player who answers yes or no at the keyboard. */
public class Human extends Player {
    /** It is static because a second Scanner would miss the lines that the first one has read. */
    private static final Scanner input = new Scanner(System.in, "UTF-8");

    @Override
    public void takeTurn() {
        // TODO: roll, and use askYesOrNo to ask whether to roll again.
        System.out.println("You rolled " + rollDie() + ".");
    }

    @Override
    public void printScore() {
        // TODO: print the line that README.md asks for.
        System.out.println("You have " + getScore() + " points.");
    }

    /** Prints a question, and returns true if the answer is y. The end of the input means no. */
    public boolean askYesOrNo(String question) {
        System.out.println(question);
        // The flush sends the question now. Without it, a judge could wait for it for ever.
        System.out.flush();
        return input.hasNextLine() && input.nextLine().trim().equals("y");
    }
}
