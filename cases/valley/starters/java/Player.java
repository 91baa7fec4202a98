import java.util.Random;

/** Has a score, rolls the die and takes a turn. */
abstract class Player {
    final String name;
    /** Both players share one die. */
    final Random die;
    int score;

    Player(String name, Random die) {
        this.name = name;
        this.die = die;
    }

    /** Gives a face from 1 to 6. */
    int rollDie() {
        // TODO
        return 1;
    }

    /** Rolls until a 1 or a hold. */
    void takeTurn(Player opponent) {
        // TODO
    }

    void printScore() {
        // TODO
    }

    /** The one thing in which a human and the computer differ. */
    abstract boolean rollsAgain(int turnTotal, Player opponent);
}
