package java.lang;

/** One watch at one site: its compiled rule, and the lines of the calls that the rule chooses. */
final class Earlyret0Watcher {
    // When the rule chooses.
    static final int AT_ENTRY = 0;
    static final int ON_RETURN = 1;
    static final int ON_THROW = 2;

    private static final int NANOS_PER_MICRO = 1000;
    private static final int MICROS_PER_MILLI = 1000;

    final Earlyret0Rule rule;
    final int moment;
    final Earlyret0Signature signature;
    private final Earlyret0Watch watch;
    /** What a line has between the thread and the arguments. */
    private final String method;

    /** The caller is null unless the site is in the caller's code. */
    private Earlyret0Watcher(Earlyret0Rule rule, Earlyret0Watch watch, int moment, boolean hasReceiver, byte[] letters,
            String name, String descriptor, String caller) {
        this.rule = rule;
        this.watch = watch;
        this.moment = moment;
        signature = new Earlyret0Signature(hasReceiver, letters, null);
        Earlyret0Text text = new Earlyret0Text(watch.asJson);
        if (watch.asJson) {
            text.add(",\"method\":").word(name + descriptor);
            if (caller != null) {
                text.add(",\"caller\":").word(caller);
            }
            text.add(",\"args\":[");
        } else {
            text.add("] ").word(name).add("(");
        }
        method = text.toString();
    }

    /** Gives the site's answer, which includes the other watches' calls. */
    Earlyret0WatchedCall begin(Earlyret0WatchedCall others,
            long a, long b, long c, long d, Object p, Object q, Object r, Object s) {
        try {
            Earlyret0Arguments arguments =
                    (Earlyret0Arguments) rule.withArguments(0, signature.isInArrays, a, b, c, d, p, q, r, s);
            if (moment != AT_ENTRY) {
                return new Earlyret0WatchedCall(this, arguments, null, others);
            }
            Earlyret0Text line = startLine(arguments);
            return line == null ? others : new Earlyret0WatchedCall(this, null, line, others);
        } catch (Throwable noRoom) {
            giveUp(noRoom, moment == AT_ENTRY);
            return others;
        }
    }

    /** The stack or the heap is full, and the call must not fail for that. */
    void giveUp(Throwable cause, boolean wasChosen) {
        if (wasChosen) {
            watch.countLost();
        }
        Earlyret0Rule.unlessStopped(cause);
    }

    /** The line up to the end of the arguments. Null if the call has been counted as lost. */
    Earlyret0Text startLine(Earlyret0Arguments arguments) {
        if (watch.isFull || Earlyret0Lane.isSwitching()) {
            watch.countLost();
            return null;
        }
        Earlyret0Lane occupied = Earlyret0Lane.occupyCurrent();
        try {
            Earlyret0Text line = new Earlyret0Text(watch.asJson);
            String thread = (String) rule.threadName();
            String id = Long.toString(Earlyret0Lane.idOf(Thread.currentThread()));
            if (watch.asJson) {
                line.add("{\"thread\":").word(thread).add(",\"thread_id\":").add(id);
            } else {
                line.add("[").word(thread == null || thread.isEmpty() ? "#" + id : thread);
            }
            line.add(method);
            Object[] values = signature.boxed(arguments);
            for (int index = 0; index < values.length; index++) {
                line.separate(index).value(values[index]);
            }
            return line.add(watch.asJson ? "]" : ")");
        } finally {
            occupied.busy = 0;
        }
    }

    void finishLine(Earlyret0Text line, boolean hasThrown, long bits, Object object, long nanos) {
        if (watch.isFull || Earlyret0Lane.isSwitching()) {
            watch.countLost();
            return;
        }
        Earlyret0Lane occupied = Earlyret0Lane.occupyCurrent();
        try {
            Object thrown = hasThrown ? object : null;
            Object result = hasThrown ? null
                    : signature.returnsPrimitive() ? Earlyret0Signature.box(signature.returnLetter(), bits) : object;
            if (watch.asJson) {
                line.add(",\"result\":").value(result).add(",\"thrown\":").value(thrown);
                line.add(",\"nanos\":").add(Long.toString(nanos)).add("}");
            } else {
                if (hasThrown || signature.returnLetter() != 'V') {
                    line.add(hasThrown ? " threw " : " = ").value(hasThrown ? thrown : result);
                }
                long micros = nanos / NANOS_PER_MICRO;
                String fraction = Long.toString(MICROS_PER_MILLI + micros % MICROS_PER_MILLI).substring(1);
                line.add(" (").add(Long.toString(micros / MICROS_PER_MILLI)).add(".").add(fraction).add(" ms)");
            }
            if (!Earlyret0Natives.offerLine(rule.state.id, line.toString())) {
                watch.isFull = true;
                watch.countLost();
            }
        } finally {
            occupied.busy = 0;
        }
    }
}
