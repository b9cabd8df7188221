package programs.harm;

import static java.util.Arrays.asList;

import java.util.Arrays;
import java.util.List;
import programs.support.Probes;

/** Methods for very large rules, and probes that sum up their results. */
public final class Large {
    private Large() {}

    public static void main(String[] probes) {
        Probes.run(Large.class, probes);
    }

    static List<Long> numbers() { return null; }
    static List<String> words() { return null; }
    static int[] array() { return null; }
    static double[] decimals() { return null; }
    static long[] longs() { return null; }
    static int total() { return -1; }
    static int sum(int one, int other) { return one + other; }
    static String text() { return null; }
    static int compared(String text) { return -1; }
    static int chosen(int n) { return -1; }

    static Object hashOfNumbers() { return numbers().hashCode(); }
    static Object hashOfWords() { return words().hashCode(); }
    static Object hashOfArray() { return Arrays.hashCode(array()); }
    static Object hashOfDecimals() { return Arrays.hashCode(decimals()); }
    static Object hashOfLongs() { return Arrays.hashCode(longs()); }
    static Object hashOfText() { return text().hashCode(); }
    static Object comparisons() { return asList(compared(text()), compared(text().substring(1))); }
    static Object choices() { return asList(chosen(0), chosen(2500), chosen(4999), chosen(5000)); }
}
