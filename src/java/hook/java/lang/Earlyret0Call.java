package java.lang;

import java.util.function.BiConsumer;
import java.util.function.Function;
import jdk.internal.vm.annotation.Hidden;

/**
 * A call that a stub records or answers. The jar cannot name these classes, so the two meet in the JDK's interfaces:
 * this is the function that {@code Call.proceed} applies.
 */
final class Earlyret0Call implements Function<Object[], Object> {
    /** No result: the site is to run the real method itself. */
    static final Object UNKNOWN = new Object();

    final Earlyret0Stub stub;
    Earlyret0Call outerAnswer;
    private final Earlyret0Arguments arguments;
    /** The same call, as a newer stub watches it. */
    private final Earlyret0Call watched;
    /** The jar's {@code RecordedCall}. */
    private final Object record;
    private Object realResult = UNKNOWN;
    private Throwable realThrown;

    Earlyret0Call(Earlyret0Stub stub, Earlyret0Arguments arguments, Earlyret0Call watched) {
        this.stub = stub;
        this.arguments = arguments;
        this.watched = watched;
        record = stub.record(arguments);
    }

    /** The result, boxed, given what the site's compiled rules have answered. */
    @Hidden
    Object outcome(Object answer, Earlyret0Answering thread) {
        boolean isArguments = Earlyret0Hook.isArguments(answer);
        if (answer != null && !isArguments) {
            return stub.resultOf(answer);
        }
        Object result = stub.answers && !stub.rule.isCutShort ? answer(thread) : UNKNOWN;
        for (Earlyret0Call call = this; call != null && result == UNKNOWN; call = call.watched) {
            if (call.stub.canProceed) {
                result = call.stub.proceed(isArguments ? (Earlyret0Arguments) answer : arguments);
            }
        }
        return result;
    }

    @Hidden
    @SuppressWarnings("unchecked")
    private Object answer(Earlyret0Answering thread) {
        Object given;
        outerAnswer = thread.innermost;
        thread.innermost = this;
        try {
            given = ((Function<Object, Object>) record).apply(this);
        } finally {
            thread.innermost = outerAnswer;
        }
        // A suspend function may give a marker in place of its result.
        Object result = given == realResult ? given : stub.fitResult(given);
        if (result != UNKNOWN) {
            return result;
        }
        // The real method must not run twice.
        if (realThrown != null) {
            Earlyret0Hook.UNSAFE.throwException(realThrown);
        }
        return realResult;
    }

    /** Runs the real method, with these arguments unless they are null. */
    @Hidden
    @Override
    public Object apply(Object[] others) {
        Earlyret0Arguments passed = stub.toProceedWith(arguments, others);
        Earlyret0Answering thread = Earlyret0Answering.onThisThread();
        Earlyret0Call answering = thread.innermost;
        // The real method is the program's code again, where the stub applies.
        thread.innermost = answering == this ? outerAnswer : answering;
        try {
            realThrown = null;
            return realResult = stub.proceed(passed);
        } catch (Throwable thrown) {
            realThrown = thrown;
            throw thrown;
        } finally {
            thread.innermost = answering;
        }
    }

    @SuppressWarnings("unchecked")
    static void end(Earlyret0Call last, Object result, Throwable thrown) {
        Earlyret0Lane occupied = Earlyret0Lane.occupyCurrent();
        try {
            for (Earlyret0Call call = last; call != null; call = call.watched) {
                ((BiConsumer<Object, Throwable>) call.record).accept(result, thrown);
            }
        } finally {
            occupied.busy = 0;
        }
    }
}
