package earlyret;

/**
 * A stub in the making. Some methods choose the calls, and each gives a new {@code Stubbing}. Nothing is in effect
 * until {@link #returns}, {@link #throwing}, {@link #answers} or {@link #watches} gives a {@link Stub}.
 *
 * <p>Those four throw {@link RuleException} if the target names no method or what was given does not fit it. Among
 * such stubs the newest that fires wins, and they come before rules that were given as text.
 *
 * @see EarlyReturn#on(String)
 */
public final class Stubbing {
    private static final int KEPT_BY_DEFAULT = 10_000;
    private static final int MAX_IN_TURN = 1000;

    /** As the agent numbers them. */
    private static final int RETURNS = 0;
    private static final int THROWS = 1;
    private static final int ANSWERS = 2;
    private static final int WATCHES = 3;

    private final String target;
    private final ClassLoader loader;
    /** Otherwise the target is only a name, which covers each loader's class of that name. */
    private final boolean isForOneLoader;
    private String[] conditions = {};
    private long times;
    private String caller;
    private Object instance;
    private Thread thread;
    private int kept = KEPT_BY_DEFAULT;

    Stubbing(String target, ClassLoader loader, boolean isForOneLoader) {
        this.target = target;
        this.loader = loader;
        this.isForOneLoader = isForOneLoader;
    }

    private Stubbing copy() {
        Stubbing copy = new Stubbing(target, loader, isForOneLoader);
        copy.conditions = conditions;
        copy.times = times;
        copy.caller = caller;
        copy.instance = instance;
        copy.thread = thread;
        copy.kept = kept;
        return copy;
    }

    /**
     * Takes only the calls for which a condition holds. If there are several, all must.
     *
     * @param condition in the rule language, such as {@code arg0 == 42 && this.name.startsWith("a")}
     * @return the narrower stubbing
     */
    public Stubbing when(String condition) {
        Arguments.require(condition, "condition");
        Stubbing narrower = copy();
        narrower.conditions = new String[conditions.length + 1];
        System.arraycopy(conditions, 0, narrower.conditions, 0, conditions.length);
        narrower.conditions[conditions.length] = condition;
        return narrower;
    }

    /**
     * Takes only so many calls, and leaves the later ones to older stubs or the real method.
     *
     * @param count at least 1
     * @return the narrower stubbing
     * @throws IllegalArgumentException if it is less
     */
    public Stubbing times(long count) {
        if (count < 1) {
            throw new IllegalArgumentException("times(" + count + ") would never fire; it limits a stub, and to check"
                    + " that there was no call, use watches() and fired()");
        }
        Stubbing narrower = copy();
        narrower.times = count;
        return narrower;
    }

    /**
     * Takes only the calls on one object.
     *
     * @param receiver compared by identity
     * @return the narrower stubbing
     */
    public Stubbing onInstance(Object receiver) {
        Arguments.require(receiver, "receiver");
        Stubbing narrower = copy();
        narrower.instance = receiver;
        return narrower;
    }

    /**
     * Takes only the calls of the thread that calls this, so that parallel tests do not collide.
     *
     * @return the narrower stubbing
     */
    public Stubbing onThisThread() {
        Stubbing narrower = copy();
        narrower.thread = Thread.currentThread();
        return narrower;
    }

    /**
     * Acts where the method is called, and only in some code. Constructors, native methods and intrinsics need this.
     * A call that has begun keeps its old code, so the method that opens the stub is not covered itself.
     *
     * @param callers a method, a class, or packages such as {@code com.acme.**}
     * @return the narrower stubbing
     * @throws IllegalStateException if it has callers already
     */
    public Stubbing in(String callers) {
        Arguments.require(callers, "callers");
        if (caller != null) {
            throw new IllegalStateException("the stub is for the calls in " + caller + "; open another for " + callers);
        }
        Stubbing narrower = copy();
        narrower.caller = callers;
        return narrower;
    }

    /**
     * Sets how many calls {@link Stub#recorded()} keeps, which is otherwise the first 10,000.
     *
     * @param calls 0 to record none
     * @return the changed stubbing
     * @throws IllegalArgumentException if it is negative
     */
    public Stubbing keeping(int calls) {
        if (calls < 0) {
            throw new IllegalArgumentException("cannot keep " + calls + " calls");
        }
        Stubbing changed = copy();
        changed.kept = calls;
        return changed;
    }

    /**
     * Makes a void method return at once.
     *
     * @return the stub, to be closed
     */
    public Stub returns() {
        return open(RETURNS, new Object[0], null);
    }

    /**
     * Returns these very objects in turn, and then the last again and again. A number fits any numeric type that its
     * literal would, and a plain value fits an {@code Optional} or a future of its type.
     *
     * @param first the value for the first call, which may be null
     * @param later up to 999 more
     * @return the stub, to be closed
     */
    public Stub returns(Object first, Object... later) {
        return open(RETURNS, inTurn(first, Arguments.listed(later)), null);
    }

    /**
     * Throws these very exceptions in turn, and then the last again and again. A checked one that the method does not
     * declare is thrown too, and the agent warns of it.
     *
     * @param first the exception for the first call
     * @param later up to 999 more
     * @return the stub, to be closed
     */
    public Stub throwing(Throwable first, Throwable... later) {
        Arguments.require(later, "exception");
        Object[] all = inTurn(first, later);
        for (Object each : all) {
            Arguments.require(each, "exception");
        }
        return open(THROWS, all, null);
    }

    /**
     * Runs code in place of the method. Other stubs apply inside that code, and this one does not. If its result does
     * not fit the method, the caller gets the real method's, and that is the stub's {@link Stub#error() error}.
     *
     * @param answer such as {@code call -> (Integer) call.proceed() + 1}
     * @return the stub, to be closed
     */
    public Stub answers(Answer answer) {
        Arguments.require(answer, "answer");
        return open(ANSWERS, new Object[0], answer);
    }

    /**
     * Records the calls and changes nothing: each goes on to older stubs, rules and the real method.
     *
     * @return the stub, to be closed
     */
    public Stub watches() {
        return open(WATCHES, new Object[0], null);
    }

    private static Object[] inTurn(Object first, Object[] later) {
        if (later.length >= MAX_IN_TURN) {
            throw new IllegalArgumentException("a stub takes at most " + MAX_IN_TURN + " values, not "
                    + (later.length + 1) + "; use answers(...) with an iterator");
        }
        Object[] all = new Object[later.length + 1];
        all[0] = first;
        System.arraycopy(later, 0, all, 1, later.length);
        return all;
    }

    private Stub open(int action, Object[] values, Answer answer) {
        RecordedCalls calls = new RecordedCalls(answer, kept);
        Stub stub = new Stub(calls);
        return stub.armed(Native.addStub(
                target, conditions, times, caller, action, values, instance, thread, calls, loader, isForOneLoader));
    }
}
