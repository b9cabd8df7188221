package programs.sites;

import static java.util.Arrays.asList;

import programs.support.Probes;

/** A class for each case, since all the armed methods of a class are served the same way. */
public final class Choices {
    static boolean open = true;

    private Choices() {}

    public static void main(String[] probes) {
        Probes.run(Choices.class, probes);
    }

    static final class Plain {
        int value(int n) { return 0; }
    }

    static final class WithClauses {
        int value(int n) { return 0; }
    }

    static final class TestsArgument {
        int value(int n) { return 0; }
    }

    static final class ReturnsArgument {
        int value(int n) { return 0; }
    }

    static final class ReadsThis {
        int size = 3;

        int value() { return 0; }
    }

    static final class Locked {
        synchronized int value() { return 0; }
    }

    static final class Loop {
        static int value(int n) {
            do {
                n--;
            } while (n > 0);
            return n;
        }
    }

    static final class Shared {
        static int plain() { return 0; }
        static int tested(int n) { return 0; }
    }

    interface Task {
        int run(int n);
    }

    static final class Named implements Task {
        @Override public int run(int n) { return 0; }
    }

    static Object plain() { return new Plain().value(1); }
    static Object withClauses() { return new WithClauses().value(1); }
    static Object testsArgument() { return new TestsArgument().value(1); }
    static Object returnsArgument() { return new ReturnsArgument().value(7); }
    static Object readsThis() { return new ReadsThis().value(); }
    static Object locked() { return new Locked().value(); }
    static Object loop() { return Loop.value(3); }
    static Object shared() { return asList(Shared.plain(), Shared.tested(1)); }

    static Object tasks() {
        Task lambda = n -> 0;
        return asList(lambda.run(1), lambda.run(2), new Named().run(1));
    }
}
