package harness;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** Assertions. The runner adds the children's command lines and output to a failure. */
public final class Check {
    private Check() {}

    public static void that(boolean condition, String failure) {
        if (!condition) {
            throw new AssertionError(failure);
        }
    }

    public static void equal(Object expected, Object actual, String what) {
        that(Objects.equals(expected, actual), what + ": expected <" + expected + ">, got <" + actual + ">");
    }

    public static void equal(long expected, long actual, String what) {
        equal(Long.valueOf(expected), Long.valueOf(actual), what);
    }

    public static void contains(String text, String... fragments) {
        for (String fragment : fragments) {
            that(text.contains(fragment), "no '" + fragment + "' in: " + clip(text));
        }
    }

    public static void lacks(String text, String... fragments) {
        for (String fragment : fragments) {
            that(!text.contains(fragment), "unexpected '" + fragment + "' in: " + clip(text));
        }
    }

    /** Returns the first line that holds all the fragments. */
    public static String lineWith(String text, String... fragments) {
        List<String> found = linesWith(text, fragments);
        that(!found.isEmpty(), "no line with " + Arrays.toString(fragments) + " in: " + clip(text));
        return found.get(0);
    }

    /** Returns the lines that hold all the fragments, which may be none. */
    public static List<String> linesWith(String text, String... fragments) {
        List<String> found = new ArrayList<>(Result.lines(text));
        found.removeIf(line -> !Arrays.stream(fragments).allMatch(line::contains));
        return found;
    }

    public static void sameLines(List<String> expected, List<String> actual) {
        List<Runnable> lines = new ArrayList<>();
        for (int i = 0; i < Math.max(expected.size(), actual.size()); i++) {
            int line = i;
            lines.add(() -> equal(at(expected, line), at(actual, line), "line " + (line + 1)));
        }
        all(lines);
    }

    public static void sameItems(Collection<String> expected, Collection<String> actual, String what) {
        equal(sorted(expected), sorted(actual), what);
    }

    /** Runs every check and reports all the failures together. */
    public static void all(List<Runnable> checks) {
        List<String> failures = new ArrayList<>();
        for (Runnable check : checks) {
            try {
                check.run();
            } catch (AssertionError failure) {
                failures.add(failure.getMessage());
            }
        }
        that(failures.isEmpty(), failures.size() + " of " + checks.size() + " checks failed:\n"
                + String.join("\n", failures.subList(0, Math.min(failures.size(), 30))));
    }

    private static String at(List<String> lines, int index) {
        return index < lines.size() ? lines.get(index) : "(no line)";
    }

    private static List<String> sorted(Collection<String> items) {
        List<String> sorted = new ArrayList<>(items);
        Collections.sort(sorted);
        return sorted;
    }

    private static String clip(String text) {
        return text.length() <= 600 ? text : text.substring(0, 600) + " [...]";
    }
}
