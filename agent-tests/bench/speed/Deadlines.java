package speed;

import static programs.TimedCalls.IN_FLIGHT;
import static programs.TimedCalls.TIMEOUT_MILLIS;

import driver.Bound;
import driver.Child;
import driver.Engine;
import driver.Rounds;
import driver.Samples;
import driver.Setup;
import driver.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** The {@code timeout} clause: its cost beside an executor's, its punctuality, and a Tomcat that it protects. */
final class Deadlines {
    private static final String NUMBER = "[\\d.E]+";
    private static final int ROUNDS = 5;
    private static final int TARGET_MILLIS = 50;
    private static final int TOMCAT_TIMEOUT_MILLIS = 200;
    private static final int BAD_REQUESTS = 10;
    private static final Map<String, Samples> NANOS = new LinkedHashMap<>();
    /** By their label, the median and the most of each round. */
    private static final Map<String, Samples[]> LATENESS = new LinkedHashMap<>();
    private static final Samples IDLE_WAKE_UPS = new Samples();
    private static final Samples GOOD_REQUEST_MILLIS = new Samples();

    private Deadlines() {}

    static void measure(Schedule schedule) throws IOException, InterruptedException {
        for (int round = 0; round < schedule.rounds(ROUNDS); round++) {
            try (Child jvm = start()) {
                for (String way : Rounds.shuffled(Arrays.asList("plain", "timed", "executor"))) {
                    NANOS.computeIfAbsent(way, first -> new Samples()).add(Double.parseDouble(jvm.ask(way, NUMBER)));
                }
                Thread.sleep(500);
                long before = Long.parseLong(jvm.ask("wake-ups", "\\d+"));
                Thread.sleep(1000);
                IDLE_WAKE_UPS.add(Long.parseLong(jvm.ask("wake-ups", "\\d+")) - before);
                jvm.finish();
            }
            endCalls("wait", "wait in `take`");
            endCalls("mixed", "wait, but for a regex and a loop");
            endCalls("regex", "backtrack in a regex");
            endCalls("spin", "spin in a loop");
            protectTomcat();
        }
    }

    private static Child start() throws IOException {
        return new Child(Arrays.asList(Setup.JAVA, "-cp", "classes",
                Engine.AUTO.agentFlag("programs.TimedCalls.timed = 0 timeout " + TIMEOUT_MILLIS + "ms",
                        "programs.TimedCalls.late = true timeout " + TIMEOUT_MILLIS + "ms"),
                "programs.TimedCalls"));
    }

    private static void endCalls(String kind, String label) throws IOException, InterruptedException {
        try (Child jvm = start()) {
            for (String wave : new String[] {", the JVM's first", ", the next"}) {
                String[] millis = jvm.ask(kind, NUMBER + " " + NUMBER).split(" ");
                noteLateness(IN_FLIGHT + " calls " + label + wave,
                        Double.parseDouble(millis[0]), Double.parseDouble(millis[1]));
            }
            jvm.finish();
        }
    }

    private static void noteLateness(String label, double median, double most) {
        Samples[] both = LATENESS.computeIfAbsent(label, first -> new Samples[] {new Samples(), new Samples()});
        both[0].add(median);
        both[1].add(most);
    }

    /** One client sends requests that backtrack, while another's must go on being answered. */
    private static void protectTomcat() throws IOException, InterruptedException {
        String rule = "java.util.regex.Matcher.matches = false timeout " + TOMCAT_TIMEOUT_MILLIS + "ms";
        List<String> command = new ArrayList<>(Arrays.asList(Setup.JAVA, Engine.AUTO.agentFlag(rule)));
        Collections.addAll(command, "-cp", Setup.tomcatClassPath(), "programs.tomcat.Server", "2");
        try (Child jvm = new Child(command)) {
            int port = Integer.parseInt(jvm.ask("port", "\\d+"));
            FutureTask<Samples> bad = new FutureTask<>(() -> sendBadRequests(port));
            try (HttpConnection good = new HttpConnection(port)) {
                good.get("/voucher?voucher=aab", 1, "true");
                new Thread(bad).start();
                do {
                    GOOD_REQUEST_MILLIS.add(millisOf(good, "aab", "true"));
                    Thread.sleep(1);
                } while (!bad.isDone());
                noteLateness("Tomcat, requests that backtrack", bad.get().median(), bad.get().max());
            } catch (ExecutionException failed) {
                throw jvm.failure("failed a request: " + failed.getCause());
            }
            jvm.finish();
        }
    }

    private static Samples sendBadRequests(int port) throws IOException {
        Samples lateness = new Samples();
        try (HttpConnection connection = new HttpConnection(port)) {
            for (int request = 0; request < BAD_REQUESTS; request++) {
                String code = String.join("", Collections.nCopies(190, "a"));
                lateness.add(millisOf(connection, code, "false") - TOMCAT_TIMEOUT_MILLIS);
            }
        }
        return lateness;
    }

    private static double millisOf(HttpConnection connection, String code, String answer) throws IOException {
        long start = System.nanoTime();
        connection.get("/voucher?voucher=" + code, 1, answer);
        return (System.nanoTime() - start) / 1e6;
    }

    /** Adds rows to the table of targets, and then has a table of its own. */
    static void print() {
        if (NANOS.isEmpty()) {
            return;
        }
        Samples timed = NANOS.get("timed");
        Bound.ADDS_NANOS_AT_MOST.judge(50, "In time, `timeout` - untouched", "ns", timed, NANOS.get("plain"));
        Bound.AT_LEAST.judge(50, "In time, an executor / `timeout`", "ns", NANOS.get("executor"), timed);
        Table.start("Milliseconds past the timeout", "Late calls", "Median", "Worst round's median", "Slowest call",
                "Median of at most " + TARGET_MILLIS);
        LATENESS.forEach((label, both) -> Table.row(label, Table.number(both[0].median()),
                Table.number(both[0].max()), Table.number(both[1].max()),
                both[0].median() <= TARGET_MILLIS ? "met" : "**missed**"));
        System.out.println("\nTomcat's other requests meanwhile took " + Table.number(GOOD_REQUEST_MILLIS.median())
                + " ms, and " + Table.number(GOOD_REQUEST_MILLIS.max()) + " ms at the slowest. In an idle second, the"
                + " agent's threads woke at most " + Table.count((long) IDLE_WAKE_UPS.max()) + " times.");
    }
}
