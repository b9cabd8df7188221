package programs.live;

import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;

/** Calls its methods on request, so that a test can change the rules in between. */
public final class Service {
    private static final Set<Integer> SEEN = new ConcurrentSkipListSet<>();
    private static volatile boolean watching;
    private static Thread watcher;

    /** Not loaded until it is asked for. */
    static final class Late {
        static String name() {
            return "real";
        }
    }

    private Service() {}

    static String greet(String name) {
        return "hello " + name;
    }

    static int number(int seed) {
        return seed;
    }

    public static void main(String[] arguments) throws Exception {
        Conversation.hold(Service::answer);
    }

    private static Object answer(String[] words) throws InterruptedException {
        switch (words[0]) {
            case "greet":
                return greet(words[1]);
            case "number":
                return number(1);
            case "heat":
                return sumOfNumbers(100_000);
            case "late":
                return Late.name();
            case "watch":
                return startWatching();
            case "seen":
                return stopWatching();
            default:
                throw new IllegalArgumentException(words[0]);
        }
    }

    private static long sumOfNumbers(int calls) {
        long sum = 0;
        for (int i = 0; i < calls; i++) {
            sum += number(1);
        }
        return sum;
    }

    /** Calls {@link #number} without a pause on another thread, and notes every distinct result. */
    private static String startWatching() throws InterruptedException {
        watching = true;
        watcher = new Thread(() -> {
            while (watching) {
                SEEN.add(number(1));
            }
        });
        watcher.start();
        while (SEEN.isEmpty()) {
            Thread.sleep(1);
        }
        return "watching";
    }

    private static Set<Integer> stopWatching() throws InterruptedException {
        watching = false;
        watcher.join();
        return SEEN;
    }
}
