import java.util.Random;

/** A player with a strategy. */
class Computer extends Player {
    Computer(Random die) {
        super("Computer", die);
    }

    @Override
    boolean rollsAgain(int turnTotal, Player opponent) {
        // TODO: first hold at 20, as the cases need.
        // The last step is a strategy of your own: `kata duel valley` rates it.
        return false;
    }
}
