/** A player who follows a strategy. */
public class Computer extends Player {
    @Override
    public void takeTurn() {
        // TODO: roll until the turn total is 20 or more. In the last step, try a better strategy.
        System.out.println("The computer rolled " + rollDie() + ".");
    }

    @Override
    public void printScore() {
        // TODO: print the line that README.md asks for.
        System.out.println("The computer has " + getScore() + " points.");
    }
}
