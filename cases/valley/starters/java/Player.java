import java.util.Random;

/** Has a score, rolls the die and takes a turn. */
public abstract class Player {
    /** The die. It is static, so both players share it. Valley.main gives it the seed. */
    static final Random random = new Random();

    protected int score;

    public int getScore() {
        return score;
    }

    /** Returns a face from 1 to 6. */
    public int rollDie() {
        return random.nextInt(6) + 1;
    }

    /** Rolls until the player rolls a 1 or holds. */
    public abstract void takeTurn();

    public abstract void printScore();
}
