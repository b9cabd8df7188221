package programs.watch;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** What is hard to write down. No method here that waits or counts may ever be called. */
final class Values {
    static int forbiddenCalls;

    static final class Point {
        final int x = 1;
        final String name = "a\u001b";

        @Override
        public String toString() {
            return "point " + x + " " + name;
        }
    }

    static final class Throwing {
        int zero;

        @Override
        public String toString() {
            return "" + 1 / zero;
        }
    }

    static final class Overflowing {
        @Override
        public String toString() {
            return "in " + this;
        }
    }

    static final class Nameless {
        @Override
        public String toString() {
            return null;
        }
    }

    static final class Locking {
        @Override
        public synchronized String toString() {
            return "locked";
        }
    }

    static final class Calling {
        @Override
        public String toString() {
            forbiddenCalls++;
            return String.valueOf(Subject.echo("again"));
        }
    }

    static final class Waiting extends AbstractList<String> {
        @Override
        public String get(int index) {
            forbiddenCalls++;
            LockSupport.park();
            return "late";
        }

        @Override
        public int size() {
            return ++forbiddenCalls;
        }
    }

    static final class Node {
        Node next;
    }

    private Values() {}

    static List<Object> small() {
        List<Object> cycle = new ArrayList<>();
        cycle.add(cycle);
        Node chain = new Node();
        for (int length = 0; length < 100_000; length++) {
            Node first = new Node();
            first.next = chain;
            chain = first;
        }
        Map<Object, Object> map = new LinkedHashMap<>();
        map.put("k", Optional.of(1.5));
        map.put(Arrays.asList(1, "two"), Double.NaN);
        return Arrays.asList(null, "q\"\\\n\u001b[2J\u009b\u202e\ud800\u00e9\ud83d\ude00\udb40\udc41", 'c', TimeUnit.DAYS,
                new BigDecimal("19.90"), Duration.ofSeconds(90), new long[] {Long.MIN_VALUE}, map,
                Collections.synchronizedSet(new TreeSet<>(Arrays.asList(2, 1))), new IllegalStateException("a\tb"),
                cycle, chain, new Point(), new Throwing(), new Overflowing(), new Nameless(), new Locking(),
                new Calling(), Collections.unmodifiableList(new Waiting()));
    }

    static List<Object> huge() {
        char[] letters = new char[5_000_000];
        Arrays.fill(letters, 'x');
        String text = new String(letters);
        Map<Integer, Object> map = new HashMap<>();
        for (int key = 0; key < 100_000; key++) {
            map.put(key, key);
        }
        Object[] wide = new Object[1000];
        Object[] wider = new Object[1000];
        Arrays.fill(wide, text);
        Arrays.fill(wider, wide);
        return Arrays.asList(text, letters, map, wider, new Error(text), BigInteger.ONE.shiftLeft(50_000_000));
    }
}
