package programs.bytecode;

import java.util.Scanner;

/** For each line of input, prints where in its own bytecode a method stands. A prologue moves that place. */
public final class Position {
    private Position() {}

    /** Synchronized, so that {@code auto} gives it a prologue too. */
    static synchronized int here() {
        return callersIndex();
    }

    private static int callersIndex() {
        return StackWalker.getInstance().walk(frames -> frames.skip(1).findFirst()).get().getByteCodeIndex();
    }

    public static void main(String[] unused) {
        for (Scanner input = new Scanner(System.in); input.hasNextLine(); input.nextLine()) {
            System.out.println(here());
        }
    }
}
