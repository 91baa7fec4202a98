import java.util.Random;
import java.util.Scanner;

/** A player who is asked yes or no. */
class Human extends Player {
    private final Scanner input = new Scanner(System.in, "UTF-8");

    Human(Random die) {
        super("Human", die);
    }

    /** The answer, or null at the end of the input. */
    String ask(String question) {
        System.out.println(question);
        // Without the flush, a program at the other end of a pipe might never see the question.
        System.out.flush();
        return input.hasNextLine() ? input.nextLine() : null;
    }

    @Override
    boolean rollsAgain(int turnTotal, Player opponent) {
        // TODO
        return false;
    }
}
