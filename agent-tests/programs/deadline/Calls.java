package programs.deadline;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.ReentrantLock;
import programs.live.Conversation;
import programs.support.Threads;

/** Makes the calls that it is told to, all on one thread, and says how each has ended and what it has left behind. */
public final class Calls {
    static final ReentrantLock LOCK = new ReentrantLock();
    static final Object MONITOR = new Object();
    static volatile boolean isReleased;
    static volatile Thread worker;

    private static final List<String> EVENTS = new CopyOnWriteArrayList<>();
    private static final long PATIENCE_SECONDS = 60;
    private static volatile boolean hasBegun;
    private static Future<String> outcome;

    private Calls() {}

    public static void main(String[] args) throws Exception {
        ThreadFactory threads = threads(args[0]);
        ExecutorService executor = Executors.newSingleThreadExecutor(body -> worker = threads.newThread(body));
        Conversation.hold(words -> {
            switch (words[0]) {
                case "call":
                    start(executor, words[1]);
                    return outcome();
                case "begin":
                    start(executor, words[1]);
                    Threads.await(() -> hasBegun);
                    return "begun";
                case "release":
                    isReleased = true;
                    return outcome();
                default:
                    return outcome();
            }
        });
    }

    /** Daemon threads of the kind {@code platform} or {@code virtual}. */
    static ThreadFactory threads(String kind) {
        if (kind.equals("virtual")) {
            return Threads.virtual();
        }
        return body -> {
            Thread thread = new Thread(body, "worker");
            thread.setDaemon(true);
            return thread;
        };
    }

    static void note(String event) {
        EVENTS.add(Thread.currentThread().isInterrupted() ? event + " with the flag" : event);
    }

    static void begun() {
        hasBegun = true;
    }

    private static void start(ExecutorService executor, String name) throws ReflectiveOperationException {
        String[] parts = name.split("\\.");
        Method method = Class.forName("programs.deadline." + parts[0]).getDeclaredMethod(parts[1]);
        isReleased = hasBegun = false;
        EVENTS.clear();
        outcome = executor.submit(() -> {
            List<String> left = new ArrayList<>(Arrays.asList(attempt(() -> method.invoke(null)) + " " + EVENTS));
            left.add(Thread.interrupted() ? "interrupted" : null);
            left.add(LOCK.isHeldByCurrentThread() || Thread.holdsLock(MONITOR) ? "locked" : null);
            left.removeIf(part -> part == null);
            return String.join(", ", left);
        });
    }

    private static String attempt(Callable<?> call) throws Exception {
        try {
            return "returned " + call.call();
        } catch (InvocationTargetException thrown) {
            return "threw " + thrown.getCause();
        }
    }

    private static String outcome() throws Exception {
        try {
            return outcome.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (TimeoutException stuck) {
            return "still in " + Arrays.toString(Arrays.copyOf(worker.getStackTrace(), 8));
        }
    }
}
