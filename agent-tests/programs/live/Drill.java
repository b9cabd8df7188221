package programs.live;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Year;
import java.util.Arrays;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;

/** A program in which things go wrong while its rules change. */
public final class Drill {
    private static final Semaphore AT_GATE = new Semaphore(0);
    private static final Semaphore GATE = new Semaphore(0);
    private static volatile String gatedName = "Drill$Slow";
    private static Object leaked;
    private static IntSupplier gated;
    private static FutureTask<Integer> call;

    /** A rule on it that names {@link Slow} keeps the agent waiting, until the test lets it go on. */
    public static final class Gated implements IntSupplier {
        @Override
        public int getAsInt() {
            return 1;
        }
    }

    public static final class Slow {
        public static int value = 7;
    }

    private static final class GatedLoader extends ClassLoader {
        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.endsWith(gatedName)) {
                AT_GATE.release();
                GATE.acquireUninterruptibly();
                GATE.release();
            }
            return super.loadClass(name, resolve);
        }

        IntSupplier newGated() throws IOException, ReflectiveOperationException {
            try (InputStream in = Drill.class.getResourceAsStream("Drill$Gated.class")) {
                byte[] bytes = new byte[4096];
                int length = 0;
                for (int read; (read = in.read(bytes, length, bytes.length - length)) > 0; ) {
                    length += read;
                }
                return (IntSupplier) defineClass(null, bytes, 0, length).getConstructor().newInstance();
            }
        }
    }

    private Drill() {}

    static int number() {
        return 1;
    }

    public static void main(String[] arguments) throws Exception {
        gated = new GatedLoader().newGated();
        Conversation.hold(Drill::answer);
    }

    private static Object answer(String[] words) throws Exception {
        switch (words[0]) {
            case "number":
                return number();
            case "gated":
                return gated.getAsInt();
            case "is-moved":
                return Year.now().getValue() > 2200;
            case "year":
                return Year.now();
            case "await-agent":
                AT_GATE.acquire();
                return "waiting";
            case "open-gate":
                GATE.release();
                return "open";
            case "new-gate":
                GATE.drainPermits();
                AT_GATE.drainPermits();
                gated = new GatedLoader().newGated();
                return "shut";
            case "gate-the-hook":
                return gatedName = "Hook";
            case "start-call":
                return startCall();
            case "end-call":
                return call.get();
            case "threads":
                return Thread.activeCount();
            case "leak":
                return leakWhile(() -> number() != 1);
            case "leak-while-moved":
                long before = Long.parseLong(words[1]);
                return leakWhile(() -> System.currentTimeMillis() > before);
            case "fill-stderr":
                return fillStandardError();
            default:
                throw new IllegalArgumentException(words[0]);
        }
    }

    private static String startCall() throws InterruptedException {
        call = new FutureTask<>(Drill::number);
        Thread caller = new Thread(call);
        caller.start();
        while (caller.getState() != Thread.State.TIMED_WAITING) {
            Thread.sleep(1);
        }
        return "delayed";
    }

    /** Keeps the heap full for as long as the fault lasts. */
    private static String leakWhile(BooleanSupplier isFaulty) throws InterruptedException, IOException {
        byte[] full = "full\n".getBytes(StandardCharsets.UTF_8);
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        out.write(full, 0, 0);
        Thread.sleep(isFaulty.getAsBoolean() ? 1 : 0);
        for (int size = 1 << 18; size > 0; size /= 8) {
            try {
                while (true) {
                    Object[] link = new Object[size];
                    link[0] = leaked;
                    leaked = link;
                }
            } catch (OutOfMemoryError noRoom) {
                continue;
            }
        }
        out.write(full, 0, full.length);
        while (isFaulty.getAsBoolean()) {
            Thread.sleep(5);
        }
        leaked = null;
        return "real";
    }

    /** As much as a pipe holds. */
    private static String fillStandardError() {
        byte[] bytes = new byte[1 << 16];
        Arrays.fill(bytes, (byte) '\n');
        System.err.write(bytes, 0, bytes.length);
        return "full";
    }
}
