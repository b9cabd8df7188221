package proof;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;

/**
 * Gets hooks for {@link PlaceCalls}. A comment marks each hooked line, with its locals. It also runs as class version
 * 49, so it uses nothing newer.
 */
final class Places extends Callees {
    Places(int a, int b) {
        super(Integer.toString(divide(a, Callees.divide(b, 1))));
    }

    @Override
    String greet(String other) {
        return super.greet(other);
    }

    long overwrites(long number, String text) {
        number += text.length();
        text = null;
        return number;
    }

    static int catches(String text) {
        try {
            return Integer.parseInt(text);
        } catch (IllegalStateException e) {
            return -1;
        }
    }

    static int wide(int a, int b, int c, int d) {
        return a + b + c + d;
    }

    static String locals(int count) {
        List<String> list = new ArrayList<>();
        int unset;
        try {
            count++; // line: listLjava/util/List<Ljava/lang/String;>;
        } catch (IllegalStateException e) {
            return "caught";
        }
        unset = count;
        return list.toString().concat(Integer.toString(unset));
    }

    static int loops(int n) {
        int sum = 0;
        for (int i = 0; i < n; i++) { // line: sum
            sum += i;
        }
        return sum;
    }

    static int repeats(int n) {
        while (n > 0) { // line:
            n--;
        }
        return n;
    }

    static int cleansUp(int n) {
        try {
            n = 6 / n;
        } finally {
            n++; // line: (guarded)
        }
        return n;
    }

    static int skipsCleanUp(int n) {
        try {
            return n; // line: (guarded)
        } finally {
            n++;
        }
    }

    static int closes(String text) throws java.io.IOException {
        try (StringReader reader = new StringReader(text)) {
            return reader.read(); // line: reader (guarded)
        }
    }

    static int locked(String lock, int n) {
        synchronized (lock) {
            return Callees.divide(6, n); // line: (guarded)
        } // line: (guarded)
    }

    static String amidStack(long first, int n) {
        return new StringBuilder(Long.toString(first + Callees.divide(6, n))).toString();
    }

    static int guardsCall(int n) {
        try {
            Callees.nothing();
            return Callees.divide(6, n);
        } catch (RuntimeException e) {
            return -1;
        }
    }

    static long scales(Callees callees) {
        return callees.scale(5, 2, 1);
    }

    static String creates(String name) {
        return new StringBuilder(new Callees(name).toString().concat("!")).toString();
    }
}
