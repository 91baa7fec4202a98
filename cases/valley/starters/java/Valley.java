// A solution to valley. `kata show valley 1` shows the first step, and `kata watch` tests it.
// The last step is a strategy of your own. `kata duel valley` tells you how often it wins.
//
// `kata run` starts the program. To run it by hand on the sample, type:
// {{by hand}}

import java.util.Arrays;
import java.util.Random;

/** Creates the players, alternates their turns and finds the winner. */
public class Valley {
    // The seed when there is no --seed. It is random, so each game is different.
    // A grader passes no arguments, so `kata bundle --seed N` puts N here.
    static final long DEFAULT_SEED = new Random().nextLong();

    private final Computer computer = new Computer();
    private final Human human = new Human();

    /** Plays one game, from scores of 0 until a player wins. */
    public void playGame() {
        // TODO: let the players take turns until one of them wins.
        computer.takeTurn();
        computer.printScore();
        human.takeTurn();
        human.printScore();
    }

    /** Returns the number after --seed, or DEFAULT_SEED if there is no --seed. */
    static long readSeed(String[] args) {
        int at = Arrays.asList(args).indexOf("--seed");
        return at < 0 ? DEFAULT_SEED : Long.parseLong(args[at + 1]);
    }

    public static void main(String[] args) {
        Player.random.setSeed(readSeed(args));
        Valley valley = new Valley();
        // TODO: play again after a yes, and say goodbye after a no.
        valley.playGame();
        valley.human.askYesOrNo("Another game?");
    }
}
