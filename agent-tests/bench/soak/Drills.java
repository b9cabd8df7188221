package soak;

import driver.Engine;
import driver.Samples;
import driver.Setup;
import driver.Table;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;

/** Fault drills on a loaded Tomcat: how long the commands take, and what is left when they are killed. */
final class Drills {
    private static final double TARGET_MILLIS = 50;
    /** What the agent may take to notice that a command has died. */
    private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(60);
    /** Without it, the clients and Tomcat take every core, and each step of a command waits for one. */
    private static final int PAUSE_MILLIS = 3;
    private static final int KILLED = 128 + 9;
    private static final String TAG = "drill";
    private static final Pattern LIVE_RULE = Pattern.compile("\"state\":\\s*\"(armed|waiting)\"");

    private final LiveJvm jvm;
    private final Requests requests;
    private final Random random = new Random(Long.parseLong(System.getenv().getOrDefault("EARLYRET_TEST_SEED", "1")));
    private int lastDrill;

    private Drills(LiveJvm jvm) throws IOException {
        this.jvm = jvm;
        requests = new Requests(Integer.parseInt(jvm.program.ask("port", "\\d+")));
    }

    static void run(int warmUpRequests, int timed, int killed) throws IOException, InterruptedException {
        String classPath = Setup.tomcatClassPath();
        try (LiveJvm jvm = new LiveJvm("programs.tomcat.Server", "-cp", classPath, Engine.AUTO.agentFlag("control"))) {
            Drills drills = new Drills(jvm);
            while (drills.requests.answered.sum() < warmUpRequests) {
                drills.requests.check();
                Thread.sleep(10);
            }
            Table.start("Commands on a loaded Tomcat", "Command", "Clients pause", "Requests a second", "Runs",
                    "Median ms", "Slowest ms", "Target for the median", "Result");
            drills.time(timed, PAUSE_MILLIS);
            long addNanos = drills.time(timed, 0);
            Table.start("Drills whose command is killed", "Command", "Drills", "Ended by itself first",
                    "Killed, having reached requests", "Killed, having reached none", "Slowest ms until no rule");
            for (String command : new String[] {"add --hold", "apply --hold", "add", "apply"}) {
                drills.kill(command, killed / 4, addNanos);
            }
            // For a rule that comes into force after its drill has looked for it.
            TimeUnit.NANOSECONDS.sleep(GRACE_NANOS);
            drills.awaitNoRule("the last drill", System.nanoTime() - GRACE_NANOS);
            drills.requests.finish();
            jvm.finish();
        }
    }

    /** Returns the median time of {@code add}, in nanoseconds. */
    private long time(int times, int pauseMillis) throws IOException, InterruptedException {
        requests.pauseNanos = TimeUnit.MILLISECONDS.toNanos(pauseMillis);
        Samples adds = new Samples();
        Samples removes = new Samples();
        long answered = requests.answered.sum();
        long begun = System.nanoTime();
        for (int turn = 0; turn < times; turn++) {
            String drill = nextDrill();
            long start = System.nanoTime();
            String added = jvm.control("add", Requests.ruleFor(drill));
            adds.add(millisSince(start));
            while (!requests.haveMet(drill)) {
                jvm.program.check(System.nanoTime() - start < PATIENCE_NANOS, "no request met " + drill);
                Thread.sleep(1);
            }
            start = System.nanoTime();
            jvm.control("remove", idIn(added));
            removes.add(millisSince(start));
            requests.end(drill, System.nanoTime());
        }
        double perSecond = (requests.answered.sum() - answered) * 1000 / millisSince(begun);
        timeRow("add", pauseMillis, perSecond, times, adds);
        timeRow("remove", pauseMillis, perSecond, times, removes);
        return (long) (adds.median() * 1e6);
    }

    private static void timeRow(String command, int pauseMillis, double perSecond, int times, Samples millis) {
        Table.row("`" + command + "`", pauseMillis + " ms", Table.number(perSecond), Table.count(times),
                Table.number(millis.median()), Table.number(millis.max()), Table.number(TARGET_MILLIS) + " ms",
                millis.median() <= TARGET_MILLIS ? "met" : "**missed**");
    }

    private void kill(String command, int times, long addNanos) throws IOException, InterruptedException {
        boolean holds = command.endsWith("--hold");
        int ended = 0;
        int met = 0;
        double slowest = 0;
        double spanNanos = 1.5 * addNanos;
        for (int turn = 0; turn < times; turn++) {
            String drill = nextDrill();
            Path output = Paths.get("drill.txt");
            Process client = new ProcessBuilder(commandLine(command, drill)).redirectErrorStream(true)
                    .redirectOutput(output.toFile()).start();
            LockSupport.parkNanos((long) (random.nextDouble() * spanNanos));
            int status = client.destroyForcibly().waitFor();
            long death = System.nanoTime();
            String printed = new String(Files.readAllBytes(output), StandardCharsets.UTF_8);
            String what = drill + ", whose `" + command + "` ended with " + status + " after printing: " + printed;
            if (status == 0 && !holds) {
                ended++;
                takeBack(command, printed);
                requests.end(drill, System.nanoTime());
            } else {
                jvm.program.check(status == KILLED, "failed " + what);
                requests.end(drill, death + GRACE_NANOS);
                slowest = Math.max(slowest, awaitNoRule(what, death));
                met += requests.haveMet(drill) ? 1 : 0;
            }
            // Whatever the machine's speed, about a third of the kills then come after the rule is in force.
            spanNanos = status == 0 || requests.haveMet(drill) ? spanNanos * 0.9 : Math.min(spanNanos * 1.05, 5e9);
        }
        Table.row("`" + command + "`", Table.count(times), Table.count(ended), Table.count(met),
                Table.count(times - ended - met), Table.number(slowest));
    }

    private List<String> commandLine(String command, String drill) throws IOException {
        List<String> line = new ArrayList<>(Arrays.asList(command.split(" ")));
        line.add(0, Setup.BINARY);
        line.add(jvm.pid);
        if (command.startsWith("add")) {
            line.add(Requests.ruleFor(drill));
        } else {
            // The second rule is on another class, so that a kill can fall between two retransformations.
            Path rules = Files.write(Paths.get("drill.rules"), Arrays.asList(Requests.ruleFor(drill),
                    "programs.tomcat.Server.doGet = void when arg0 == null"));
            Collections.addAll(line, "-f", rules.toString(), "--tag", TAG);
        }
        return line;
    }

    private void takeBack(String command, String printed) throws IOException, InterruptedException {
        if (command.equals("add")) {
            jvm.control("remove", idIn(printed));
        } else {
            jvm.control("remove", "--tag", TAG);
        }
    }

    /** Returns the milliseconds from the command's death until {@code status} has shown that. */
    private double awaitNoRule(String what, long death) throws IOException, InterruptedException {
        for (;;) {
            boolean isLate = System.nanoTime() - death >= GRACE_NANOS;
            if (!LIVE_RULE.matcher(jvm.control("status", "--json")).find()) {
                return millisSince(death);
            }
            jvm.program.check(!isLate, "still has a rule a second after " + what);
        }
    }

    private String nextDrill() {
        return "drill-" + ++lastDrill;
    }

    private static String idIn(String added) {
        return added.split("\\s")[0];
    }

    private static double millisSince(long nanoTime) {
        return (System.nanoTime() - nanoTime) / 1e6;
    }
}
