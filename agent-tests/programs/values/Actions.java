package programs.values;

import static java.util.Arrays.asList;

import java.io.IOException;
import java.util.List;
import programs.support.Probes;
import programs.support.Real;

/** Actions whose effect takes more than one call, or a particular body, to see. */
public final class Actions {
    static int changing;
    private static int bodyRuns;

    public static void main(String[] probes) {
        Probes.run(Actions.class, probes);
    }

    Actions fluent() {
        throw new Real();
    }

    String notAnActions() {
        throw new Real();
    }

    long secondArgument(double first, long second) {
        throw new Real();
    }

    static Object receiver() {
        Actions actions = new Actions();
        return asList(actions.fluent() == actions, actions.secondArgument(1.5, 8));
    }

    static Object fails() {
        throw new Real();
    }

    static Object failureOrigin() {
        try {
            return fails();
        } catch (IllegalStateException forced) {
            return asList(forced.getStackTrace()[0].getMethodName(), forced.getStackTrace()[1].getMethodName());
        }
    }

    /** More primitives and more references than a prologue passes directly. */
    String wide(byte a, Object b, long c, Object d, float e, Object f, char g, Object h, double i, String j) {
        return "real";
    }

    static Object manyArguments() {
        Actions actions = new Actions();
        return asList(actions.wide((byte) -1, "b", 3, "d", 5, "f", 'g', "h", 9.5, "j"),
                actions.wide((byte) -1, "b", 3, "d", 5, "f", 'g', "h", 9.25, "j"));
    }

    static Object object() {
        throw new Real();
    }

    static int[] array() {
        throw new Real();
    }

    static List<String> list() {
        throw new Real();
    }

    static Object afresh() {
        array()[0] = 9;
        return asList(object() != object(), list() != list(), array());
    }

    static int field() {
        throw new Real();
    }

    static Object fieldReadEachTime() {
        return Probes.repeat(2, () -> {
            changing += 5;
            return field();
        });
    }

    static int counted() {
        return ++bodyRuns;
    }

    static Object proceeds() {
        return Probes.repeat(2, Actions::counted);
    }

    static String failingFactory() {
        throw new IllegalStateException("factory broke");
    }

    static String builtByFailingFactory() {
        throw new Real();
    }

    static String declares() throws IOException {
        throw new Real();
    }

    static String declaresNothing() {
        throw new Real();
    }

    static String catchesEverything() {
        try {
            return String.valueOf(bodyRuns);
        } catch (RuntimeException e) {
            return "caught by the method itself";
        }
    }

    static String name() {
        return "real name";
    }

    static String decoratedName() {
        return "<" + name() + ">";
    }

    static String helper() {
        return "real helper";
    }

    static String builtByHelper() {
        throw new Real();
    }
}
