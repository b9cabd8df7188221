package programs;

import earlyret.EarlyReturn;
import earlyret.Stub;
import java.io.IOException;
import java.util.concurrent.TimeUnit;

/**
 * Moves classes from breakpoints to prologues while threads call them. {@code back-and-forth TIMES}, {@code hot TIMES}
 * and {@code second-rule TIMES} answer with the calls that got the forced value.
 */
public final class Switcher {
    private static final String FORCE = "called = " + CallingThreads.FORCED;
    private static final long SWITCH_TIMEOUT_SECONDS = 30;

    private final Copy reused = new Copy();
    private long forcedCalls;

    private Switcher() throws IOException, ReflectiveOperationException {}

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        Commands.serve(new Switcher()::answer);
    }

    private long answer(String command) throws IOException, ReflectiveOperationException, InterruptedException {
        String[] words = command.split(" ");
        int times = Integer.parseInt(words[1]);
        forcedCalls = 0;
        // Only a collection frees the former versions of a class, and each slows the JVM's next retransformation.
        System.gc();
        if (words[0].equals("back-and-forth")) {
            goBackAndForth(times);
        } else {
            for (int turn = 0; turn < times; turn++) {
                switchOnce(words[0].equals("hot"), turn);
            }
        }
        return forcedCalls;
    }

    /** JDK 8 and 11 crash if a class that is being called gets breakpoints and prologues by turns. */
    private void goBackAndForth(int times) throws ReflectiveOperationException, InterruptedException {
        int before = reused.retransformations();
        CallingThreads callers = new CallingThreads(reused.instance, 6, 0);
        callers.start();
        for (int turn = 0; turn < times; turn++) {
            Stub first = EarlyReturn.force(reused.rule(FORCE));
            // With a wildcard, so that its prologue is taken out again.
            Stub second = EarlyReturn.force(reused.rule("opensWith* = 1"));
            Expect.equal("a call under the rule", reused.instance.applyAsInt(1), CallingThreads.FORCED);
            (turn % 2 == 0 ? first : second).close();
            (turn % 2 == 0 ? second : first).close();
            forcedCalls += first.fired();
        }
        callers.stop();
        Expect.equal("fired, over all the closed stubs", forcedCalls, callers.forced.sum() + times);
        if (reused.retransformations() == before) {
            throw new AssertionError("the class never got a prologue");
        }
    }

    /** On a new class, because on JDK 8 and 11 only that is sure to start on a breakpoint. */
    private void switchOnce(boolean hot, int turn)
            throws IOException, ReflectiveOperationException, InterruptedException {
        Copy copy = new Copy();
        CallingThreads callers = new CallingThreads(copy.instance, 3, 5);
        try (Stub stub = EarlyReturn.force(copy.rule(FORCE))) {
            callers.call();
            Expect.equal("retransformations before the switch", copy.retransformations(), 0);
            callers.start();
            if (hot) {
                awaitRetransformation(copy);
                finishAndCheck(callers, stub);
            } else {
                String method = turn % 2 == 0 ? "called" : "other";
                try (Stub second = EarlyReturn.force(copy.rule(method + " = 8 when arg0 == 1"))) {
                    if (copy.retransformations() == 0) {
                        throw new AssertionError("a rule that reads an argument got no prologue at once");
                    }
                    finishAndCheck(callers, stub);
                    Expect.equal("calls that got past the older rule", second.fired(), 0);
                }
            }
        }
        Expect.equal("a call after the rule", copy.instance.applyAsInt(1), Template.REAL);
    }

    private static void awaitRetransformation(Copy copy) throws ReflectiveOperationException, InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(SWITCH_TIMEOUT_SECONDS);
        while (copy.retransformations() == 0) {
            if (System.nanoTime() - deadline > 0) {
                throw new AssertionError("a hot method got no prologue in " + SWITCH_TIMEOUT_SECONDS + " s");
            }
            Thread.sleep(1);
        }
    }

    private void finishAndCheck(CallingThreads callers, Stub stub) throws InterruptedException {
        callers.awaitMoreCalls(1000);
        callers.stop();
        long calls = callers.forced.sum();
        Expect.equal("calls that ran the real method under the rule", callers.real.sum(), 0);
        Expect.equal("the rule's calls", stub.calls(), calls);
        Expect.equal("the rule's fired", stub.fired(), calls);
        forcedCalls += calls;
    }
}
