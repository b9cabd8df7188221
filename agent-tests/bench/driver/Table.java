package driver;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Prints a Markdown table row by row, as the figures come in. */
public final class Table {
    private Table() {}

    public static void start(String title, String... columns) {
        start(title, Arrays.asList(columns));
    }

    public static void start(String title, List<String> columns) {
        System.out.println("\n### " + title + "\n");
        row(columns);
        row(Collections.nCopies(columns.size(), "---"));
    }

    public static void row(String... cells) {
        row(Arrays.asList(cells));
    }

    public static void row(List<String> cells) {
        System.out.println("| " + String.join(" | ", cells) + " |");
    }

    /** About three significant digits. */
    public static String number(double value) {
        int decimals = Math.abs(value) >= 100 ? 0 : Math.abs(value) >= 10 ? 1 : 2;
        return String.format(Locale.ROOT, "%,." + decimals + "f", value);
    }

    public static String count(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }
}
