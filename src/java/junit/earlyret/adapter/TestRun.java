package earlyret.adapter;

import earlyret.FakeClock;
import earlyret.Stub;
import earlyret.TestScope;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The rules and the clock of one run of one test. They stay readable once it is closed. */
public final class TestRun implements AutoCloseable {
    /** By name, as only one framework need be there. */
    private static final List<String> ABORTS = Arrays.asList("org.opentest4j.TestAbortedException",
            "org.junit.internal.AssumptionViolatedException", "org.testng.SkipException");
    /** A thread that a framework starts for a test inherits it. */
    private static final ThreadLocal<TestRun> FOLLOWED = new InheritableThreadLocal<>();

    private final TestScope scope = new TestScope();
    private final Map<DeclaredRule, Stub> stubs = new LinkedHashMap<>();
    private final Set<DeclaredRule> reportedErrors = new HashSet<>();
    private final Set<Thread> threads = new HashSet<>();
    /** Newest first. */
    private final Deque<Runnable> cleanUps = new ArrayDeque<>();
    private FakeClock clock;
    private boolean closed;

    private TestRun() {}

    /**
     * Moves the clock, arms the rules, and makes the calling thread the test's.
     *
     * @throws earlyret.RuleException if any of that is refused, and then nothing stays armed
     */
    public static TestRun start(List<Declarations> nearestFirst) {
        TestRun run = new TestRun();
        try {
            run.arm(nearestFirst);
        } catch (RuntimeException | Error refused) {
            run.close();
            throw refused;
        }
        return run;
    }

    private synchronized void arm(List<Declarations> nearestFirst) {
        List<DeclaredRule> rules = new ArrayList<>();
        for (Declarations declarations : nearestFirst) {
            rules.addAll(declarations.rules);
            if (clock == null && declarations.movesTheClock()) {
                clock = DeclaredTime.open(declarations.time);
                cleanUps.push(clock::close);
            }
        }
        takeThisThread();
        for (DeclaredRule rule : rules) {
            Stub stub = rule.arm(scope);
            cleanUps.push(stub::close);
            stubs.put(rule, stub);
        }
    }

    private synchronized void takeThisThread() {
        if (!closed && threads.add(Thread.currentThread())) {
            cleanUps.push(scope.enter()::close);
        }
    }

    /** Makes the calling thread the test's until the entry is closed. */
    public TestScope.Entry enter() {
        return scope.enter();
    }

    /**
     * Makes each thread that descends from the calling one the test's, once it calls a method of the framework. JUnit 4
     * and TestNG run a test that has a time-out on a new thread, and offer no callback there.
     */
    public synchronized void followThreadsInto(String frameworkMethod) {
        FOLLOWED.set(this);
        String rule = frameworkMethod + " = continue do earlyret.adapter.TestRun.takeFollowedThread()";
        cleanUps.push(scope.force(rule, false)::close);
    }

    /** Only the rule of {@link #followThreadsInto} calls this. */
    public static void takeFollowedThread() {
        TestRun run = FOLLOWED.get();
        if (run != null) {
            run.takeThisThread();
        }
    }

    /** The clock of the nearest {@code @FakeTime}. */
    public synchronized Optional<FakeClock> clock() {
        return Optional.ofNullable(clock);
    }

    /** Notes that the test passed by its own lights, and then does as {@link #expectNoRuleFailed}. */
    public synchronized void passed() {
        expectNoRuleFailed();
        stubs.forEach(DeclaredRule::record);
    }

    /** Fails if a rule has failed. Each rule's failure is reported once. */
    public synchronized void expectNoRuleFailed() {
        AssertionError first = null;
        for (AssertionError failure : newRuleFailures()) {
            if (first == null) {
                first = failure;
            } else {
                first.addSuppressed(failure);
            }
        }
        if (first != null) {
            throw first;
        }
    }

    /** Attaches what went wrong with the rules to the test's own exception, which keeps its type and its outcome. */
    public synchronized void explain(Throwable ownException) {
        List<AssertionError> notes = newRuleFailures();
        // An aborted test is expected to stop short of the call.
        if (!isAbort(ownException)) {
            stubs.forEach((rule, stub) -> {
                if (!stub.error().isPresent()) {
                    rule.complaintAbout(stub).ifPresent(complaint -> notes.add(new AssertionError(complaint)));
                }
            });
        }
        for (AssertionError note : notes) {
            note.setStackTrace(new StackTraceElement[0]);
            ownException.addSuppressed(note);
        }
    }

    private List<AssertionError> newRuleFailures() {
        List<AssertionError> failures = new ArrayList<>();
        stubs.forEach((rule, stub) -> {
            Optional<Throwable> error = stub.error();
            if (error.isPresent() && reportedErrors.add(rule)) {
                failures.add(rule.failure(error.get()));
            }
        });
        return failures;
    }

    private static boolean isAbort(Throwable thrown) {
        for (Class<?> type = thrown.getClass(); type != null; type = type.getSuperclass()) {
            if (ABORTS.contains(type.getName())) {
                return true;
            }
        }
        return false;
    }

    /** Removes the rules and gives the clock back. Any thread may do that, and closing again does nothing. */
    @Override
    public synchronized void close() {
        closed = true;
        while (!cleanUps.isEmpty()) {
            cleanUps.pop().run();
        }
        if (FOLLOWED.get() == this) {
            FOLLOWED.remove();
        }
    }
}
