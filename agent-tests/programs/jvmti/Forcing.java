package programs.jvmti;

import static earlyret.ForceEarlyReturn.resume;
import static earlyret.ForceEarlyReturn.returnDouble;
import static earlyret.ForceEarlyReturn.returnFloat;
import static earlyret.ForceEarlyReturn.returnInt;
import static earlyret.ForceEarlyReturn.returnLong;
import static earlyret.ForceEarlyReturn.returnObject;
import static earlyret.ForceEarlyReturn.returnVoid;
import static earlyret.ForceEarlyReturn.suspend;
import static java.util.Arrays.asList;
import static programs.jvmti.Spinner.code;
import static programs.jvmti.Spinner.codeWhileSuspended;

import earlyret.JvmtiException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import programs.support.IsolatingLoader;
import programs.support.Probes;
import programs.support.Threads;
import programs.values.Color;

/** Calls {@code earlyret.ForceEarlyReturn} on other threads, rightly and wrongly. */
public final class Forcing {
    private static final List<Consumer<Thread>> SIX_FUNCTIONS = asList(
            thread -> returnInt(thread, 1),
            thread -> returnLong(thread, 5_000_000_000L),
            thread -> returnFloat(thread, 1.5f),
            thread -> returnDouble(thread, -2.5),
            thread -> returnObject(thread, null),
            thread -> returnVoid(thread));

    private Forcing() {}

    public static void main(String[] probes) {
        Probes.run(Forcing.class, probes);
    }

    static Object booleanFrame() throws Exception { return trySix(Spinner::aBoolean); }
    static Object intFrame() throws Exception { return trySix(Spinner::anInt); }
    static Object longFrame() throws Exception { return trySix(Spinner::aLong); }
    static Object floatFrame() throws Exception { return trySix(Spinner::aFloat); }
    static Object doubleFrame() throws Exception { return trySix(Spinner::aDouble); }
    static Object objectFrame() throws Exception { return trySix(Spinner::text); }
    static Object arrayFrame() throws Exception { return trySix(Spinner::anArray); }
    static Object voidFrame() throws Exception { return trySix(Spinner::aVoid); }

    static Object booleanRange() throws Exception { return tryInts(Spinner::aBoolean, -1, 0, 1, 2); }
    static Object byteRange() throws Exception { return tryInts(Spinner::aByte, -129, -128, 127, 128); }
    static Object charRange() throws Exception { return tryInts(Spinner::aChar, -1, 0, 65535, 65536); }
    static Object shortRange() throws Exception { return tryInts(Spinner::aShort, -32769, -32768, 32767, 32768); }

    static Object objects() throws Exception {
        return asList(tryObject(Spinner::text, new StringBuilder("subtype")), tryObject(Spinner::text, 1),
                tryObject(Spinner::anArray, new int[] {1}), tryObject(Spinner::anArray, new long[] {1}));
    }

    static Object sameNameOtherLoader() throws Exception {
        Object foreign = new IsolatingLoader().loadClass(Color.class.getName()).getEnumConstants()[0];
        return asList(tryObject(Spinner::aColor, Color.RED), tryObject(Spinner::aColor, foreign));
    }

    static Object monitorsAndFinally() throws Exception {
        return new Spinner(spinner -> asList(spinner.lockedWithFinally(), Thread.holdsLock(spinner),
                Thread.holdsLock(spinner.inner), spinner.finallyRan)).force(thread -> returnInt(thread, 7));
    }

    static Object nullThread() {
        return asList(code(() -> suspend(null)), code(() -> resume(null)), codesOfSix(null));
    }

    static Object notSuspended() throws Exception {
        Spinner spinner = new Spinner(Spinner::anInt);
        return asList(code(() -> resume(spinner.thread)), codesOfSix(spinner.thread), spinner.release());
    }

    static Object notAlive() throws InterruptedException {
        Thread ended = Threads.start("ended", () -> { });
        ended.join();
        return asList(code(() -> suspend(ended)), code(() -> returnVoid(new Thread())), codesOfSix(ended));
    }

    /** The JVM's signal thread is a Java thread that runs no Java code. */
    static Object noJavaFrame() {
        Thread dispatcher = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals("Signal Dispatcher"))
                .findFirst()
                .orElseThrow(IllegalStateException::new);
        return codeWhileSuspended(dispatcher, thread -> returnVoid(thread));
    }

    static Object nativeFrame() {
        Thread sleeper = Threads.start("sleeper", () -> Threads.sleep(Long.MAX_VALUE));
        Threads.await(() -> sleeper.getState() == Thread.State.TIMED_WAITING);
        return codeWhileSuspended(sleeper, thread -> returnVoid(thread));
    }

    static Object alreadyPending() throws Exception {
        int[] second = new int[1];
        Object result = new Spinner(Spinner::anInt).force(thread -> {
            returnInt(thread, 1);
            second[0] = code(() -> returnInt(thread, 2));
        });
        return asList(second[0], result);
    }

    static Object withoutAgent() throws Exception {
        Spinner spinner = new Spinner(Spinner::anInt);
        return asList(code(() -> returnInt(spinner.thread, 1)), spinner.release());
    }

    static Object besideADebugger() throws Exception {
        Spinner spinner = new Spinner(Spinner::anInt);
        try {
            suspend(spinner.thread);
            return "suspended";
        } catch (JvmtiException refused) {
            return asList(refused.code(), refused.getMessage().contains("debugger"), spinner.release());
        }
    }

    private static List<Object> trySix(Function<Spinner, Object> method) throws Exception {
        List<Object> outcomes = new ArrayList<>();
        for (Consumer<Thread> function : SIX_FUNCTIONS) {
            outcomes.add(new Spinner(method).force(function));
        }
        return outcomes;
    }

    private static List<Object> tryInts(Function<Spinner, Object> method, int... values) throws Exception {
        List<Object> outcomes = new ArrayList<>();
        for (int value : values) {
            outcomes.add(new Spinner(method).force(thread -> returnInt(thread, value)));
        }
        return outcomes;
    }

    private static Object tryObject(Function<Spinner, Object> method, Object value) throws Exception {
        return new Spinner(method).force(thread -> returnObject(thread, value));
    }

    private static List<Integer> codesOfSix(Thread thread) {
        List<Integer> codes = new ArrayList<>();
        SIX_FUNCTIONS.forEach(function -> codes.add(code(() -> function.accept(thread))));
        return codes;
    }
}
