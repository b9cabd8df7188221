package tests.watch;

import harness.Check;
import harness.Child;
import harness.Json;
import harness.Jvm;
import harness.Result;
import harness.TestCase;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A running {@code programs.watch.Subject}, and watches on it. */
abstract class WatchCase extends TestCase {
    static final String SUBJECT = "programs.watch.Subject";

    Child program;

    final void startProgram(String... flags) {
        startProgram(java(SUBJECT).options("control").flags(flags));
    }

    final void startProgram(Jvm jvm) {
        program = jvm.start();
        program.awaitLine("ready");
    }

    /** Returns once the watch is in force. A target that starts with a dot or a dollar is the subject's. */
    final Child watch(String target, String... flags) {
        return inForce(earlyret("watch", program.pid(), target.replaceFirst("^(?=[.$])", SUBJECT)).args(flags).start());
    }

    static Child inForce(Child watch) {
        watch.awaitErrLine("watching");
        return watch;
    }

    final void expect(String line, String answer) {
        Check.equal(answer, program.ask(line), line);
    }

    final Result stop(Child watch) {
        signal(watch, "TERM");
        return watch.awaitExit().expectStatus(0);
    }

    final void awaitNoWatch() {
        awaitStatus(program, "the watch's end",
                report -> report.rules().stream().allMatch(rule -> rule.json.get("state").string().equals("removed")));
    }

    /** Text lines, without the main thread, the program's package and the duration. */
    static List<String> calls(Result watched) {
        return Result.lines(watched.expectStatus(0).out).stream().map(line -> {
            Check.that(line.matches("\\[.*] .* \\(\\d+\\.\\d{3} ms\\)"), "not a call: " + line);
            return line.replaceAll("^\\[main] |programs\\.watch\\.(Subject\\.?)?| \\(\\S+ ms\\)$", "");
        }).collect(Collectors.toList());
    }

    static void expectCalls(Result watched, String... expected) {
        Check.sameLines(Arrays.asList(expected), calls(watched));
    }

    static List<Json> jsonCalls(Result watched) {
        return Result.lines(watched.expectStatus(0).out).stream().map(Json::parse).collect(Collectors.toList());
    }

    static long lost(Result watched) {
        long lost = 0;
        for (Matcher told = Pattern.compile("lost (\\d+) call").matcher(watched.err); told.find(); ) {
            lost += Long.parseLong(told.group(1));
        }
        return lost;
    }
}
