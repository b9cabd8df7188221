package earlyret;

/**
 * One run of a test, for code that adapts a test framework. It keeps the rules of tests that run in parallel apart: a
 * scope's rules never cover a thread while that thread is in another scope.
 */
public final class TestScope {
    private static long lastId;

    private final long id = nextId();

    /** Creates a scope that no thread has entered. */
    public TestScope() {}

    private static synchronized long nextId() {
        return ++lastId;
    }

    /**
     * Like {@link EarlyReturn#force(String)}, for this test.
     *
     * @param rule the rule
     * @param ownThreadsOnly false to cover also the threads that are in no scope, such as those that the test starts
     * @return the stub, to be closed
     * @throws RuleException as {@link EarlyReturn#force(String)} does
     */
    public Stub force(String rule, boolean ownThreadsOnly) {
        Arguments.require(rule, "rule");
        Native.requireForRules();
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        return new Stub(rule).armed(Native.addForTest(rule, id, ownThreadsOnly, loader));
    }

    /**
     * Makes the calling thread this test's. Entries nest, and the newest that is open counts.
     *
     * @return the entry, to be closed
     * @throws RuleException if the agent cannot be loaded
     */
    public Entry enter() {
        Native.requireForRules();
        Entry entry = new Entry();
        Native.enterTest(id, entry.id);
        return entry;
    }

    /** A thread's stay in a scope. */
    public static final class Entry implements AutoCloseable {
        private final long id = nextId();

        private Entry() {}

        /** Ends the stay. Any thread may do that, and closing again does nothing. */
        @Override
        public void close() {
            Native.leaveTest(id);
        }
    }
}
