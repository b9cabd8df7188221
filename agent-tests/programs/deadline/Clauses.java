package programs.deadline;

import static programs.deadline.Calls.MONITOR;
import static programs.deadline.Calls.begun;
import static programs.deadline.Calls.note;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Collections;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Pattern;
import programs.support.Threads;

/** Calls for the rules that each test brings. */
final class Clauses {
    private static volatile long turns;

    private Clauses() {}

    static String matches() {
        Pattern backtracks = Pattern.compile("(a+)+\\1b");
        return backtracks.matcher("aab").matches() + " "
                + backtracks.matcher(String.join("", Collections.nCopies(190, "a"))).matches();
    }

    static String everyType() throws InterruptedException {
        nothing();
        return whole() + " " + wide(1, 2, 3, 4, 5.5) + " " + fraction() + " " + new Clauses().echo("given", 1);
    }

    static void nothing() throws InterruptedException {
        Thread.sleep(Late.FOR_EVER);
    }

    static int whole() throws InterruptedException {
        Thread.sleep(Late.FOR_EVER);
        return 0;
    }

    static long wide(int a, long b, int c, int d, double e) throws InterruptedException {
        Thread.sleep(Late.FOR_EVER);
        return 0;
    }

    static synchronized double fraction() throws InterruptedException {
        Thread.sleep(Late.FOR_EVER);
        return 0;
    }

    String echo(String text, long millis) throws InterruptedException {
        text = "overwritten";
        Thread.sleep(millis == 1 ? Late.FOR_EVER : millis);
        return text;
    }

    static String echoes() throws InterruptedException {
        Clauses clauses = new Clauses();
        return clauses.echo("free", 150) + " " + clauses.echo("timed", 1) + " " + clauses.echo("timed", 150);
    }

    static String failsInTime() {
        throw new IllegalArgumentException("its own");
    }

    static String outer() throws InterruptedException {
        try {
            note(inner());
            return patientInner();
        } finally {
            note("outer finally");
        }
    }

    static String inner() throws InterruptedException {
        Thread.sleep(Late.FOR_EVER);
        return "real";
    }

    static String patientInner() {
        while (!Calls.isReleased) {
            begun();
        }
        return "real";
    }

    static String retriesACall() {
        return swallowsErrorsOfACall();
    }

    static String retriesATake() {
        return swallowsErrorsOfTake();
    }

    static String swallowsErrorsOfACall() {
        while (true) {
            try {
                countForEver();
            } catch (Throwable swallowed) {
                turns--;
            }
        }
    }

    private static void countForEver() {
        while (true) {
            turns++;
        }
    }

    static String swallowsErrorsOfTake() {
        BlockingQueue<String> empty = new LinkedBlockingQueue<>();
        while (true) {
            try {
                return empty.take();
            } catch (Throwable swallowed) {
                turns--;
            }
        }
    }

    static String staysInFinally() throws InterruptedException {
        try {
            begun();
        } finally {
            while (!Calls.isReleased) {
                Thread.sleep(1);
            }
            note("finally");
        }
        return "real";
    }

    static String unwindsUntilReleased() throws InterruptedException {
        try {
            Thread.sleep(Late.FOR_EVER);
            return "real";
        } finally {
            while (!Calls.isReleased) {
                begun();
            }
        }
    }

    static String entersAMonitor() throws InterruptedException {
        CountDownLatch taken = new CountDownLatch(1);
        once(() -> {
            synchronized (MONITOR) {
                taken.countDown();
                begun();
                Threads.await(() -> Calls.isReleased);
            }
        });
        taken.await();
        return enter();
    }

    static String enter() {
        synchronized (MONITOR) {
            return "real";
        }
    }

    static String readsASocket() throws IOException {
        return withSocket(false);
    }

    static String readsASlowSocket() throws IOException {
        return withSocket(true);
    }

    private static String withSocket(boolean drips) throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket reader = new Socket(server.getInetAddress(), server.getLocalPort());
                Socket writer = server.accept()) {
            once(() -> {
                begun();
                while (!Calls.isReleased && !reader.isClosed()) {
                    Thread.sleep(20);
                    if (drips) {
                        writer.getOutputStream().write(0);
                    }
                }
                writer.getOutputStream().write(7);
            });
            return drips ? readAll(reader.getInputStream()) : read(reader);
        }
    }

    static String read(Socket socket) throws IOException {
        return "read " + socket.getInputStream().read();
    }

    static String readAll(InputStream input) throws IOException {
        int count = 0;
        while (input.read() >= 0) {
            count++;
        }
        return "read " + count;
    }

    private interface Job {
        void run() throws IOException, InterruptedException;
    }

    private static void once(Job job) {
        new Thread(() -> {
            try {
                job.run();
            } catch (IOException | InterruptedException closed) {
                // The call that it served has ended.
            }
        }).start();
    }
}
