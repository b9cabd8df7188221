package programs.watch;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.function.ToIntFunction;
import programs.live.Conversation;

/** Prints "ready", then makes the calls that each line of the input names, and answers with what they gave. */
public final class Subject {
    private static final Semaphore ENTERED = new Semaphore(0);
    private static final Semaphore RELEASED = new Semaphore(0);
    private static WeakReference<Object> passed;

    interface Tax {
        int rate(int net);
    }

    static class Vat implements Tax {
        @Override
        public int rate(int net) {
            return 20;
        }
    }

    static final class LowVat extends Vat {
        @Override
        public int rate(int net) {
            return super.rate(net) - 15;
        }
    }

    /** Not loaded until it is asked for. */
    static final class Late {
        static int twice(int number) {
            return 2 * number;
        }
    }

    private Subject() {}

    static Object echo(Object value) {
        return value;
    }

    static int half(int number) throws IOException {
        if (number % 2 != 0) {
            throw new IOException("odd " + number);
        }
        number /= 2;
        return number;
    }

    static double wide(boolean z, byte b, char c, short s, int i, long j, float f, String text) {
        return 0.5;
    }

    static long four(long a, long b, long c, long d) {
        return a + b + c + d;
    }

    static void fill(List<String> list) {
        list.add("added");
    }

    static int depth(int left) {
        return left == 0 ? 0 : 1 + depth(left - 1);
    }

    static String hold() {
        ENTERED.release();
        RELEASED.acquireUninterruptibly();
        return "released";
    }

    static int nap(int number) throws InterruptedException {
        Thread.sleep(20);
        return number;
    }

    static String parse(String text) {
        ToIntFunction<String> reference = Integer::parseInt;
        try {
            return new StringBuilder(text).length() + " " + (Integer.parseInt(text) + reference.applyAsInt("1"));
        } catch (NumberFormatException notOne) {
            return "none";
        }
    }

    public static void main(String[] arguments) throws Exception {
        Conversation.hold(words -> answer(words[0], words.length > 1 ? words[1] : ""));
    }

    private static Object answer(String command, String word) throws Exception {
        switch (command) {
            case "half":
                try {
                    return half(Integer.parseInt(word));
                } catch (IOException | IllegalStateException thrown) {
                    return thrown.getMessage();
                }
            case "trace":
                return trace();
            case "kinds":
                fill(new ArrayList<>(Collections.singleton("passed")));
                return wide(true, (byte) -1, 'c', (short) 2, 3, 1L << 40, 1.5f, null) + " " + four(1, 2, 3, 4);
            case "small":
            case "huge":
                (command.equals("small") ? Values.small() : Values.huge()).forEach(Subject::echo);
                return Values.forbiddenCalls;
            case "depth":
                try {
                    return depth(Integer.parseInt(word));
                } catch (StackOverflowError full) {
                    return "overflow";
                }
            case "taxes":
                return taxes();
            case "parse":
                return parse(word);
            case "jdk":
                return new HashMap<>(Collections.singletonMap("needle", 7)).get("needle") + " " + "a".concat("needle")
                        .startsWith("needle", 1);
            case "flood":
                return flood(Integer.parseInt(word));
            case "hold":
                new Thread(Subject::hold, "holder").start();
                ENTERED.acquire();
                return "held";
            case "release":
                RELEASED.release();
                return "released";
            case "late":
                return Late.twice(2);
            case "pass":
                passed = new WeakReference<>(echo(new Values.Node()));
                return "passed";
            case "collect":
                System.gc();
                return passed.get() == null ? "collected" : "kept";
            case "virtual":
                return napOnVirtualThreads(Integer.parseInt(word));
            default:
                throw new IllegalArgumentException(command);
        }
    }

    private static String trace() {
        Thread.currentThread().interrupt();
        try {
            return "returned " + half(1);
        } catch (IOException thrown) {
            // The frame of main is older than any watch, and loses its line.
            return Thread.interrupted() + " " + Arrays.toString(thrown.getStackTrace()).replaceAll("main\\(.*", "");
        }
    }

    private static String taxes() {
        Tax lambda = net -> net + 1;
        Tax proxy = (Tax) Proxy.newProxyInstance(Tax.class.getClassLoader(), new Class<?>[] {Tax.class},
                (self, method, arguments) -> 100 + new Vat().rate((Integer) arguments[0]));
        return new Vat().rate(1) + " " + new LowVat().rate(2) + " " + lambda.rate(3) + " " + proxy.rate(4);
    }

    /** Two threads make so many calls each, with long lines. */
    private static int flood(int calls) throws InterruptedException {
        String text = String.join("", Collections.nCopies(1000, "x"));
        Runnable work = () -> {
            for (int call = 0; call < calls; call++) {
                echo(text);
            }
        };
        Thread other = new Thread(work);
        other.start();
        work.run();
        other.join();
        return 2 * calls;
    }

    private static int napOnVirtualThreads(int count) throws Exception {
        ExecutorService threads =
                (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        List<Future<Integer>> naps = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            int number = index;
            naps.add(threads.submit(() -> nap(number)));
        }
        int sum = 0;
        for (Future<Integer> nap : naps) {
            sum += nap.get();
        }
        return sum;
    }
}
