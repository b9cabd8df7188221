package programs.live;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import programs.support.Threads;

/**
 * A thread that serves one job after another, as in a pool. It is virtual if its name starts with "virtual". The
 * workers "a/1" and "a/2" both have threads called "a".
 */
final class Worker {
    private static final long PATIENCE_SECONDS = 30;

    final Thread thread;
    private final BlockingQueue<Callable<?>> jobs = new LinkedBlockingQueue<>();
    private final BlockingQueue<String> outcomes = new LinkedBlockingQueue<>();

    Worker(String name) {
        thread = started(name, this::serve);
    }

    static Thread started(String name, Runnable body) {
        Thread thread = name.startsWith("virtual") ? Threads.virtual().newThread(body) : new Thread(body);
        thread.setName(name.split("/")[0]);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    /** Calls a method of the owner, and waits until it is stuck as its {@link Sticks} says. */
    void enter(Object owner, String methodName) throws NoSuchMethodException, InterruptedException {
        Method method = owner.getClass().getDeclaredMethod(methodName);
        Sticks sticks = method.getAnnotation(Sticks.class);
        jobs.add(() -> method.invoke(owner));
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        while (!isIn(sticks.in(), sticks.under()) || thread.getState() != sticks.state()) {
            if (System.nanoTime() - deadline > 0) {
                throw new IllegalStateException(methodName + " is " + thread.getState() + " in " + stack());
            }
            Thread.sleep(2);
        }
    }

    /** How the job ended, such as "returned 7" or "returned 7, interrupted". */
    String outcome() throws InterruptedException {
        String outcome = outcomes.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
        return outcome == null ? "still " + thread.getState() + " in " + stack() : outcome;
    }

    private boolean isIn(String frame, String caller) {
        String stack = Arrays.toString(thread.getStackTrace());
        return stack.contains(frame) && stack.indexOf(caller, stack.indexOf(frame)) >= 0;
    }

    private String stack() {
        return Arrays.toString(Arrays.copyOf(thread.getStackTrace(), 8));
    }

    private void serve() {
        try {
            while (true) {
                String outcome = attempt(jobs.take());
                outcomes.add(Thread.interrupted() ? outcome + ", interrupted" : outcome);
            }
        } catch (InterruptedException stray) {
            outcomes.add("interrupted between jobs");
        }
    }

    private static String attempt(Callable<?> job) {
        try {
            Object result = job.call();
            return "returned " + (result instanceof int[] ? Arrays.toString((int[]) result) : result);
        } catch (Exception thrown) {
            return "threw " + (thrown instanceof InvocationTargetException ? thrown.getCause() : thrown);
        }
    }
}
