package earlyret;

import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** The agent's classes cannot name this one. They apply it to run the answer, and have it accept the outcome. */
final class RecordedCall implements Call, Function<Function<Object[], Object>, Object>, BiConsumer<Object, Throwable> {
    private final Object self;
    private final Object[] args;
    private final Thread thread = Thread.currentThread();
    private final Answer answer;
    private Function<Object[], Object> realMethod;
    private Object result;
    private Throwable thrown;
    private volatile boolean hasEnded;

    RecordedCall(Object self, Object[] args, Answer answer) {
        this.self = self;
        this.args = args;
        this.answer = answer;
    }

    @Override
    public Object apply(Function<Object[], Object> real) {
        realMethod = real;
        try {
            return answer.answer(this);
        } catch (Throwable forTheCaller) {
            throw RecordedCall.<RuntimeException>unchecked(forTheCaller);
        }
    }

    @SuppressWarnings("unchecked")
    private static <T extends Throwable> T unchecked(Throwable thrown) throws T {
        throw (T) thrown;
    }

    @Override
    public void accept(Object returned, Throwable threw) {
        result = returned;
        thrown = threw;
        hasEnded = true;
    }

    @Override
    public Object self() {
        return self;
    }

    @Override
    public Object arg(int index) {
        if (index < 0 || index >= args.length) {
            throw new IndexOutOfBoundsException(
                    "there is no argument " + index + ": the call has " + args.length + ", counted from 0");
        }
        return args[index];
    }

    @Override
    public Object[] args() {
        return args.clone();
    }

    @Override
    public Thread thread() {
        return thread;
    }

    @Override
    public Object proceed() {
        return realMethod().apply(null);
    }

    @Override
    public Object proceed(Object... others) {
        return realMethod().apply(Arguments.listed(others));
    }

    private Function<Object[], Object> realMethod() {
        if (realMethod == null) {
            throw new IllegalStateException("only a call that was given to answers(...) can proceed");
        }
        return realMethod;
    }

    @Override
    public boolean hasEnded() {
        return hasEnded;
    }

    @Override
    public Object result() {
        requireEnded();
        return result;
    }

    @Override
    public Throwable thrown() {
        requireEnded();
        return thrown;
    }

    private void requireEnded() {
        if (!hasEnded) {
            throw new IllegalStateException("the call is still running on thread \"" + thread.getName()
                    + "\"; wait for it, or ask hasEnded() first");
        }
    }

    @Override
    public String toString() {
        String listed = Arrays.deepToString(args);
        String outcome = !hasEnded ? "is running" : thrown == null ? "returned " + result : "threw " + thrown;
        return "(" + listed.substring(1, listed.length() - 1) + ") " + outcome;
    }
}
