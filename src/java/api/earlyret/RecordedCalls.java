package earlyret;

import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;

/**
 * The first calls of a stub. The agent's classes ask it whether it has room, and apply it to each receiver and its
 * arguments. It uses none of the JDK's collections, since reading it must not count as a call of a stub on those.
 */
final class RecordedCalls implements BooleanSupplier, BiFunction<Object, Object[], Object> {
    private final Answer answer;
    private final int limit;
    /** Calls are only ever added, so a list may share it. */
    private Call[] calls = {};
    private volatile int size;

    RecordedCalls(Answer answer, int limit) {
        this.answer = answer;
        this.limit = limit;
        // These load their classes now, while no stub can meet the code that does so.
        new RecordedCall(null, null, null).accept(null, null);
        soFar();
    }

    @Override
    public boolean getAsBoolean() {
        return size < limit;
    }

    @Override
    public Object apply(Object self, Object[] args) {
        RecordedCall call = new RecordedCall(self, args, answer);
        if (size < limit) {
            add(call);
        }
        return call;
    }

    private synchronized void add(Call call) {
        if (size == limit) {
            return;
        }
        if (size == calls.length) {
            Call[] longer = new Call[size < limit / 2 - 1 ? 2 * size + 2 : limit];
            System.arraycopy(calls, 0, longer, 0, size);
            calls = longer;
        }
        calls[size] = call;
        size++;
    }

    synchronized List<Call> soFar() {
        return new Snapshot(calls, size);
    }

    private static final class Snapshot extends AbstractList<Call> implements RandomAccess {
        private final Call[] calls;
        private final int size;

        Snapshot(Call[] calls, int size) {
            this.calls = calls;
            this.size = size;
        }

        @Override
        public Call get(int index) {
            if (index < 0 || index >= size) {
                throw new IndexOutOfBoundsException(
                        "there is no call " + index + ": the stub had recorded " + size + ", counted from 0");
            }
            return calls[index];
        }

        @Override
        public int size() {
            return size;
        }
    }
}
