package harness;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Runs tests on one thread a core, and keeps the score. */
final class Runner {
    private final Workspace workspace;
    private final Set<TestCase> running = ConcurrentHashMap.newKeySet();
    private final List<String> failed = new ArrayList<>();
    private int passed;
    private int skipped;

    Runner(Workspace workspace) {
        this.workspace = workspace;
        Runtime.getRuntime().addShutdownHook(new Thread(() -> running.forEach(TestCase::stopChildren)));
    }

    void runAll(List<Variant> variants) throws InterruptedException {
        ExecutorService pool = Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
        variants.forEach(variant -> pool.execute(() -> run(variant)));
        pool.shutdown();
        pool.awaitTermination(1, TimeUnit.DAYS);
    }

    synchronized void fail(String name, Throwable failure, String transcript) {
        failed.add(name);
        System.out.println("FAILED  " + name);
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            System.out.println(cause instanceof AssertionError ? cause.getMessage() : cause.toString());
            for (StackTraceElement frame : cause.getStackTrace()) {
                if (frame.getClassName().startsWith("tests.")) {
                    System.out.println("    at " + frame);
                }
            }
        }
        System.out.println(transcript);
    }

    synchronized boolean anyFailed() {
        return !failed.isEmpty();
    }

    /** Prints the score and returns whether the run succeeded. */
    synchronized boolean summarise() {
        failed.forEach(name -> System.out.println("failed: " + name));
        boolean forbiddenSkip = skipped > 0 && "true".equals(System.getenv("CI"));
        if (forbiddenSkip) {
            System.out.println("with CI=true no test may be skipped");
        }
        System.out.println(passed + " passed, " + failed.size() + " failed, " + skipped + " skipped");
        return failed.isEmpty() && !forbiddenSkip;
    }

    private void run(Variant variant) {
        long start = System.nanoTime();
        TestCase test = null;
        try {
            test = variant.type.getConstructor().newInstance();
            test.begin(workspace, variant);
            invoke(variant, test);
            test.expectHealthyChildren();
            Disk.delete(test.directory());
            pass(variant, (System.nanoTime() - start) / 1e9);
        } catch (Throwable thrown) {
            Throwable failure = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
            if (failure instanceof Unavailable) {
                skip(variant, failure.getMessage());
            } else {
                fail(variant.toString(), failure, test == null ? "" : test.transcript());
            }
        }
    }

    private void invoke(Variant variant, TestCase test) throws ReflectiveOperationException {
        running.add(test);
        try {
            variant.method.invoke(test);
        } finally {
            test.stopChildren();
            running.remove(test);
        }
    }

    private synchronized void pass(Variant variant, double seconds) {
        passed++;
        System.out.println(String.format(Locale.ROOT, "ok      %s (%.1f s)", variant, seconds));
    }

    private synchronized void skip(Variant variant, String reason) {
        skipped++;
        System.out.println("skipped " + variant + ": " + reason);
    }
}
