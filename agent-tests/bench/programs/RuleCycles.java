package programs;

import earlyret.EarlyReturn;
import earlyret.Stub;
import java.io.IOException;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;

/**
 * {@code cycle TIMES [CLAUSE]} adds, calls and removes that many rules, and {@code retransform TIMES} has a Java agent
 * change the class instead; both answer with the retransformations that took place. {@code metaspace} answers with
 * the bytes in use, and {@code unload [CLAUSE]} with whether a class unloads while it has a prologue.
 */
public final class RuleCycles {
    private static final int COLLECTIONS_TO_UNLOAD = 50;
    /** Only a collection frees a class's old versions, and JDK 8 counts their space as used even then. */
    private static final int TURNS_PER_COLLECTION = 25;

    private final Copy copy = new Copy();
    /** Each rule gives a value of its own, so that none can reuse the code of another. */
    private int value = 100_000;

    private RuleCycles() throws IOException, ReflectiveOperationException {}

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        Commands.serve(new RuleCycles()::answer);
    }

    private Object answer(String command) throws Exception {
        String[] words = command.split(" ", 2);
        switch (words[0]) {
            case "metaspace":
                return metaspaceInUse();
            case "unload":
                return unloadsUnderRule(words[1]);
            default:
                String[] timesAndClause = words[1].split(" ", 2);
                return repeat(words[0].equals("cycle"), Integer.parseInt(timesAndClause[0]), timesAndClause[1]);
        }
    }

    private int repeat(boolean rules, int times, String clause)
            throws ReflectiveOperationException, UnmodifiableClassException {
        int before = copy.retransformations();
        for (int turn = 1; turn <= times; turn++) {
            if (rules) {
                cycle(clause);
            } else {
                retransform();
            }
            if (turn % TURNS_PER_COLLECTION == 0) {
                System.gc();
            }
        }
        return copy.retransformations() - before;
    }

    private void cycle(String clause) {
        // With a wildcard, so that its prologue is taken out again.
        try (Stub stub = EarlyReturn.force(copy.rule("call* = " + ++value + " " + clause))) {
            Expect.equal("a call under the rule", copy.instance.applyAsInt(1), value);
            Expect.equal("the rule's fired", stub.fired(), 1);
        }
        Expect.equal("a call after the rule", copy.instance.applyAsInt(1), Template.REAL);
    }

    private void retransform() throws UnmodifiableClassException {
        int expected = ToggleAgent.toggle(copy.type);
        Expect.equal("a call after the change", copy.instance.applyAsInt(1), expected);
    }

    private static long metaspaceInUse() throws InterruptedException {
        // What one collection finds dead may be freed only by the next.
        for (int i = 0; i < 3; i++) {
            collect();
        }
        return ManagementFactory.getMemoryPoolMXBeans().stream().filter(pool -> pool.getName().equals("Metaspace"))
                .findFirst().get().getUsage().getUsed();
    }

    private static boolean unloadsUnderRule(String clause)
            throws IOException, ReflectiveOperationException, InterruptedException {
        Copy doomed = new Copy();
        WeakReference<Class<?>> type = new WeakReference<>(doomed.type);
        try (Stub stub = EarlyReturn.force(doomed.rule("called = 7 " + clause))) {
            Expect.equal("a call under the rule", doomed.instance.applyAsInt(1), 7);
            doomed = null;
            for (int i = 0; i < COLLECTIONS_TO_UNLOAD && type.get() != null; i++) {
                collect();
            }
            Expect.equal("the rule's fired", stub.fired(), 1);
            return type.get() == null;
        }
    }

    private static void collect() throws InterruptedException {
        System.gc();
        Thread.sleep(20);
    }
}
