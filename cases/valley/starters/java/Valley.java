// A solution to valley. `kata show valley 1` gives the first step, and `kata watch` checks it.

import java.util.Arrays;
import java.util.Random;

/** Creates the players, alternates their turns and finds the winner. */
public class Valley {
    private final Computer computer;
    private final Human human;

    Valley(long seed) {
        Random die = new Random(seed);
        computer = new Computer(die);
        human = new Human(die);
    }

    /** Plays one game, from scores of 0 until somebody wins. */
    void play() {
        // TODO: alternate the turns until there is a winner.
        computer.takeTurn(human);
        human.takeTurn(computer);
    }

    /** The player who has won, or null if the game goes on. */
    Player winner() {
        // TODO
        return null;
    }

    public static void main(String[] args) {
        int at = Arrays.asList(args).indexOf("--seed");
        long seed = at < 0 ? 0 : Long.parseLong(args[at + 1]);
        Valley valley = new Valley(seed);
        // TODO: play again after a yes, and say goodbye after a no.
        valley.play();
        valley.human.ask("Another game?");
    }
}
