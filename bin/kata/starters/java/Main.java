// A solution to {{kata}}. `kata show {{kata}} 1` gives the first step, and `kata watch` checks it.

import java.util.Arrays;
import java.util.Scanner;

public class Main {
    // {{if world}}
    /** Each file's name and then its rows, with a blank line between files. */
    static final String BUILT_IN_WORLD = ""
{{world:        + "|\n"}}
        + "";

    // {{end}}
    static final Scanner INPUT = new Scanner(System.in, "UTF-8");

    /** The number after --seed, or 0 if there is none. */
    static long readSeed(String[] args) {
        int at = Arrays.asList(args).indexOf("--seed");
        return at < 0 ? 0 : Long.parseLong(args[at + 1]);
    }

    /** The answer, or null at the end of the input. */
    static String ask(String question) {
        System.out.println(question);
        // Without the flush, a program at the other end of a pipe might never see the question.
        System.out.flush();
        return INPUT.hasNextLine() ? INPUT.nextLine() : null;
    }

    public static void main(String[] args) {
        // This only shows the helpers at work. Replace it with your solution.
        // {{if priest}}
        // priest has no seed and asks no questions, so INPUT.nextInt() and INPUT.next() are enough.
        // {{end}}
        System.out.println("The seed is " + readSeed(args) + ".");
        // {{if world}}
        System.out.println("The built-in world has " + BUILT_IN_WORLD.length() + " characters.");
        // {{end}}
        String answer;
        while ((answer = ask("Your answer?")) != null) {
            System.out.println("You typed " + answer + ".");
        }
    }
}
