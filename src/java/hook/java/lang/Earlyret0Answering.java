package java.lang;

/** What one thread is doing for stubs. An answer may block, so unlike a lane this belongs to the Java thread. */
final class Earlyret0Answering {
    private static final ThreadLocal<Earlyret0Answering> OF_THREAD = new ThreadLocal<>();

    /** The call whose answer is running. */
    Earlyret0Call innermost;
    /** The method whose next entry is to pass all of its rules, or 0. */
    long proceedingInto;

    static Earlyret0Answering onThisThread() {
        Earlyret0Lane occupied = Earlyret0Lane.occupyCurrent();
        try {
            Earlyret0Answering known = OF_THREAD.get();
            if (known == null) {
                known = new Earlyret0Answering();
                OF_THREAD.set(known);
            }
            return known;
        } finally {
            occupied.busy = 0;
        }
    }

    /** True only once. */
    boolean isProceedingInto(long method) {
        if (method == 0 || method != proceedingInto) {
            return false;
        }
        proceedingInto = 0;
        return true;
    }

    boolean isInAnswerOf(Earlyret0State rule) {
        Earlyret0Call call = innermost;
        while (call != null && call.stub.rule.state != rule) {
            call = call.outerAnswer;
        }
        return call != null;
    }
}
