package programs.live;

import java.math.BigInteger;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Calls that burn CPU for ever. */
final class Busy extends Trap {
    private static final String EVIL_REGEX = "(a|aa)+\\1b";

    /** Backtracks about 1,000 frames deep. */
    private static Matcher hopelessMatcher() {
        return Pattern.compile(EVIL_REGEX).matcher(new String(new char[190]).replace('\0', 'a'));
    }

    @Sticks(in = "Pattern$Loop.match")
    boolean matches() {
        return hopelessMatcher().matches();
    }

    @Sticks(in = "Pattern$Loop.match")
    boolean find() {
        return hopelessMatcher().find();
    }

    /** Under -Xbatch, the warm-up leaves {@link #churn} compiled before the endless call. */
    @Sticks(in = "Busy.churnForEver")
    long compiledLoop() {
        for (int i = 0; i < 20_000; i++) {
            churn(10);
        }
        return churnForEver();
    }

    /** Recursion alone, with no loop anywhere above the first frame. */
    @Sticks(in = "Busy.fibonacci")
    long recursion() {
        return descend(2_000);
    }

    @Sticks
    String withFlagSet() {
        Thread.currentThread().interrupt();
        return "real " + spinUntilReleased();
    }

    @Sticks
    String spin() {
        spinUntilReleased();
        return "real";
    }

    /** A finally block and a wait on top of a deep recursion, and another such block below it. */
    @Sticks(in = "Busy.sleepAtTheTop", state = Thread.State.TIMED_WAITING)
    long deepSleep() throws InterruptedException {
        try {
            return climb(3_000);
        } finally {
            notes.add("bottom");
        }
    }

    private long climb(int depth) throws InterruptedException {
        return depth == 0 ? sleepAtTheTop() : climb(depth - 1) + (notes.add("ran on") ? 1 : 0);
    }

    private long sleepAtTheTop() throws InterruptedException {
        try {
            Thread.sleep(Long.MAX_VALUE / 2_000_000);
            return 0;
        } finally {
            notes.add(label());
        }
    }

    private static String label() {
        return "top";
    }

    /** No loop of the program's own, and from JDK 21 fork-join tasks in between. */
    @Sticks(in = "BigInteger.squareToomCook3")
    int hugePower() {
        return BigInteger.TEN.pow(200_000_000).signum();
    }

    /** One instruction that jumps to itself. */
    @Sticks(in = "Busy.idleForEver")
    String emptyLoop() {
        idleForEver();
        return "real";
    }

    @Sticks
    String withArguments() {
        return echo("given", 7);
    }

    @Sticks
    String overridden() {
        Supplier<String> lambda = () -> "real " + spinUntilReleased();
        return "got " + lambda.get();
    }

    private String echo(String text, long number) {
        return text + number + spinUntilReleased();
    }

    private static void idleForEver() {
        while (true) {
            // Nothing.
        }
    }

    private static long churnForEver() {
        return churn(-1);
    }

    private static long churn(long turns) {
        long hash = 1;
        for (long turn = 0; turn != turns; turn++) {
            hash = hash * 31 + turn;
        }
        return hash;
    }

    private static long descend(int depth) {
        return depth == 0 ? fibonacci(200) : descend(depth - 1) + 1;
    }

    private static long fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }
}
