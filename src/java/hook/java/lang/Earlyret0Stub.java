package java.lang;

import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import jdk.internal.vm.annotation.Hidden;

/** A stub made by {@code EarlyReturn.on}, at one site: its compiled rule, and the way to the test and the method. */
final class Earlyret0Stub {
    private static final int ANSWERS = 1;
    private static final int CAN_PROCEED = 2;
    private static final int IS_AT_ENTRY = 4;
    private static final int HAS_RECEIVER = 8;
    private static final int MUST_NOT_DISPATCH = 16;

    final Earlyret0Rule rule;
    final boolean answers;
    final boolean canProceed;
    /** The method, if calling it leads to this site again. Otherwise 0. */
    final long entry;
    /** The jar's {@code RecordedCalls}. */
    private final Object recorder;
    private final Earlyret0Signature signature;
    private final Class<?> owner;
    private final long method;
    private final boolean mustNotDispatch;
    /** The last classes of receivers that were found to inherit the method, and to override it. */
    private Class<?> inheriting;
    private Class<?> overriding;

    private Earlyret0Stub(Earlyret0Rule rule, Object recorder, Class<?> owner, long method, int flags,
            byte[] letters, Object[] classes) {
        this.rule = rule;
        this.recorder = recorder;
        this.owner = owner;
        this.method = method;
        answers = (flags & ANSWERS) != 0;
        canProceed = (flags & CAN_PROCEED) != 0;
        entry = (flags & IS_AT_ENTRY) != 0 ? method : 0;
        mustNotDispatch = (flags & MUST_NOT_DISPATCH) != 0;
        signature = new Earlyret0Signature((flags & HAS_RECEIVER) != 0, letters, classes);
    }

    /** False once it has recorded all that it keeps, and has no answer to run. */
    boolean wantsCall() {
        return answers || ((BooleanSupplier) recorder).getAsBoolean();
    }

    @SuppressWarnings("unchecked")
    Object record(Earlyret0Arguments arguments) {
        Earlyret0Lane occupied = Earlyret0Lane.occupyCurrent();
        try {
            return ((BiFunction<Object, Object[], Object>) recorder)
                    .apply(signature.receiver(arguments), signature.boxed(arguments));
        } finally {
            occupied.busy = 0;
        }
    }

    Earlyret0Arguments pack(long a, long b, long c, long d, Object p, Object q, Object r, Object s) {
        return (Earlyret0Arguments) rule.withArguments(0, signature.isInArrays, a, b, c, d, p, q, r, s);
    }

    Object resultOf(Object answer) {
        return signature.resultOf(answer);
    }

    Object answerOf(Object result) {
        return signature.answerOf(result);
    }

    /** What an answer has given, as the method's own type. If it does not fit, that is the rule's error. */
    Object fitResult(Object given) {
        Object result = signature.fitResult(given);
        if (result == Earlyret0Call.UNKNOWN) {
            rule.undoFiring();
            Earlyret0Natives.answerFailed(rule.state.id, given, signature.resultClass(), signature.returnsPrimitive());
        }
        return result;
    }

    /** Null stands for the call's own arguments. */
    Earlyret0Arguments toProceedWith(Earlyret0Arguments own, Object[] others) {
        if (!canProceed) {
            throw new IllegalStateException("proceed() cannot run this method, since what it does depends on its"
                    + " caller; stub it where it is called, with in(\"com.acme.**\")");
        }
        return others == null ? own : signature.packed(signature.receiver(own), others);
    }

    /** Calls the real method, and gives its result boxed. */
    @Hidden
    Object proceed(Earlyret0Arguments with) {
        Object receiver = signature.receiver(with);
        boolean isOverridden = mustNotDispatch && isOverriddenIn(receiver.getClass());
        long[] primitives = isOverridden ? signature.primitivesByIndex(with) : null;
        Object[] references = isOverridden ? signature.referencesByIndex(with) : null;
        Earlyret0Answering thread = Earlyret0Answering.onThisThread();
        thread.proceedingInto = entry;
        try {
            if (!isOverridden) {
                return rule.real(with.a, with.b, with.c, with.d, with.p, with.q, with.r, with.s);
            }
            char returns = signature.returnLetter();
            Object result = Earlyret0Natives.invoke(owner, receiver, method, returns, primitives, references, true);
            return signature.returnsPrimitive() ? Earlyret0Signature.box(returns, primitives[0]) : result;
        } finally {
            thread.proceedingInto = 0;
        }
    }

    /** Then only JNI can reach the method, at the price of holding a virtual thread's carrier. */
    private boolean isOverriddenIn(Class<?> type) {
        if (type == owner || type == inheriting) {
            return false;
        }
        if (type != overriding && Earlyret0Natives.inherits(type, method)) {
            inheriting = type;
            return false;
        }
        overriding = type;
        return true;
    }
}
