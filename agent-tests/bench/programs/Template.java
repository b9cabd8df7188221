package programs;

import java.util.function.IntUnaryOperator;

/** The class whose methods move between breakpoints and prologues. {@link Copy} makes new classes of it. */
public final class Template implements IntUnaryOperator {
    static final int REAL = 12345;

    @Override
    public int applyAsInt(int key) {
        return called(key);
    }

    static int called(int key) {
        return REAL;
    }

    static int other(int key) {
        return key;
    }

    /** Its first instruction is the target of a jump, so a breakpoint there would be met on every turn. */
    static int opensWithLoop(int key) {
        do {
            key /= 2;
        } while (key > 0);
        return key;
    }
}
