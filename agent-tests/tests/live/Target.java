package tests.live;

import harness.Check;
import harness.Child;
import harness.Json;
import harness.Jvm;
import harness.Platform;
import harness.Report;
import harness.Result;
import harness.TestCase;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import java.util.stream.Collectors;

/** A running program of {@code programs.live}, and the commands that take its pid. */
final class Target {
    static final String SERVICE = "programs.live.Service";
    static final String DRILL = "programs.live.Drill";
    static final String POOL = "programs.live.Pool";
    static final String JDWP = "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,quiet=y,address=127.0.0.1:0";

    final Child child;
    final String pid;
    private final TestCase test;

    Target(TestCase test, Jvm jvm) {
        this(test, jvm.start());
    }

    Target(TestCase test, Child child) {
        Platform.requireUnix("live control");
        this.test = test;
        this.child = child;
        pid = child.pid();
        child.awaitLine("ready");
    }

    /** Runs {@code earlyret COMMAND PID ARGUMENTS}. */
    Result run(String command, String... arguments) {
        return test.earlyret(command, pid).args(arguments).run();
    }

    Result ok(String command, String... arguments) {
        return run(command, arguments).expectStatus(0);
    }

    /** Expects status 1 with nothing on standard output, and returns the message. */
    String refused(String command, String... arguments) {
        return run(command, arguments).expectStatus(1).expectOut().err;
    }

    Json json(String command, String... arguments) {
        return Json.parse(test.earlyret(command, pid, "--json").args(arguments).run().expectStatus(0).out);
    }

    Report status() {
        return new Report(ok("status", "--json").out);
    }

    /** Returns the new rule's id, which the output must start with. */
    long add(String rule) {
        String out = ok("add", rule).out;
        Check.that(out.matches("(?s)\\d+\\s.*"), "no id at the start of: " + out);
        return Long.parseLong(out.split("\\s")[0]);
    }

    void remove(long id) {
        ok("remove", Long.toString(id));
    }

    /** Starts a command with {@code --hold}, and returns once its change is in force. */
    Child hold(String command, String... arguments) {
        Child holder = test.earlyret(command, pid, "--hold").args(arguments).start();
        holder.awaitErrLine("holding");
        return holder;
    }

    /** The texts of the rules that can fire. */
    List<String> inForce() {
        return status().rules().stream().map(rule -> rule.json)
                .filter(rule -> rule.get("state").string().matches("armed|waiting"))
                .map(rule -> rule.get("rule").string()).collect(Collectors.toList());
    }

    /** Waits until the agent has done with every connection made so far. */
    void awaitNoRequests() {
        // Connections are accepted in order, so each earlier one has had its thread once this is answered.
        status();
        child.awaitCondition("its requests' end", () -> Proc.threads(pid, "Name").stream()
                .noneMatch(name -> name.matches("earlyret-(client|contro).*")));
    }

    /** Returns once SIGSTOP has stopped every thread. */
    void stop() {
        test.signal(child, "STOP");
        child.awaitCondition("its stop", () -> Proc.threads(pid, "State").stream().allMatch(it -> it.startsWith("T")));
    }

    /** Sends the program a line and checks its answer. */
    void expect(String line, String answer) {
        Check.equal(answer, child.ask(line), line);
    }

    /** Gets a thread of {@link #POOL} stuck in a call. */
    void enter(String thread, String call) {
        expect("enter " + thread + " " + call, "stuck " + thread);
    }

    Path socket() {
        return socketDirectory().resolve(pid + ".sock");
    }

    static Path socketDirectory() {
        return Paths.get("/tmp", "earlyret-" + Proc.status("self", "Uid").split("\\s")[1]);
    }
}
