package soak;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Proxy;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;

/** Keeps the benchmark's Tomcat busy. Each answer must be the real one, or name a drill that is not over. */
final class Requests {
    private static final int CLIENTS = 4;
    private static final int TIMEOUT_MILLIS = 60_000;

    final LongAdder answered = new LongAdder();
    /** How long each client waits between its requests. */
    volatile long pauseNanos;
    private final URL url;
    private final List<Thread> clients = new ArrayList<>();
    /** By the drill's name, the {@code nanoTime} from which no request may meet it. */
    private final Map<String, Long> ends = new ConcurrentHashMap<>();
    private final Set<String> met = ConcurrentHashMap.newKeySet();
    private volatile boolean stopped;
    private volatile Throwable failure;

    Requests(int port) throws IOException {
        url = URI.create("http://127.0.0.1:" + port + "/guest?guest=real").toURL();
        for (int i = 0; i < CLIENTS; i++) {
            Thread client = new Thread(this::keepAsking, "client-" + i);
            client.setDaemon(true);
            clients.add(client);
            client.start();
        }
    }

    /** A rule that gives every request the drill's name in place of its parameter. */
    static String ruleFor(String drill) {
        return "org.apache.catalina.connector.Request.getParameter = \"" + drill + "\" when arg0 == \"guest\"";
    }

    void end(String drill, long nanoTime) {
        ends.put(drill, nanoTime);
    }

    boolean haveMet(String drill) {
        check();
        return met.contains(drill);
    }

    void check() {
        if (failure != null) {
            throw new AssertionError("a request failed outside a drill", failure);
        }
    }

    void finish() throws InterruptedException {
        stopped = true;
        for (Thread client : clients) {
            client.join();
        }
        check();
    }

    private void keepAsking() {
        try {
            while (!stopped) {
                long start = System.nanoTime();
                String answer = ask();
                Long end = ends.get(answer);
                if (!answer.matches("real|drill-\\d+") || end != null && start - end > 0) {
                    throw new AssertionError("Tomcat answered " + answer);
                }
                met.add(answer);
                answered.increment();
                LockSupport.parkNanos(pauseNanos);
            }
        } catch (IOException | RuntimeException | AssertionError failed) {
            failure = failed;
        }
    }

    private String ask() throws IOException {
        URLConnection connection = url.openConnection(Proxy.NO_PROXY);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        try (BufferedReader body =
                new BufferedReader(new InputStreamReader(connection.getInputStream(), StandardCharsets.UTF_8))) {
            return body.readLine().replace(";", "");
        }
    }
}
