package tests.live;

import harness.Check;
import harness.Engine;
import harness.Jdk;
import harness.Json;
import harness.Jvm;
import harness.Result;
import harness.Test;
import harness.TestCase;
import java.util.List;
import java.util.stream.Collectors;

/** What {@code threads} and {@code unstick} say of locks. */
public final class DeadlockTest extends TestCase {
    private static final String DEADLOCKS = "programs.live.Deadlocks";
    private static final String DEAF = Jdk.VERSION < 21 ? "deaf" : "virtual-deaf";
    private static final String POLITE = Jdk.VERSION < 21 ? "polite" : "virtual-polite";

    @Test(engines = Engine.AUTO)
    public void threadsShowsOwnersAndDeadlocksAfterAnAttach() {
        Target target = new Target(this, deadlocks("left").withoutAgent());
        target.ok("attach");
        List<Json> threads = target.json("threads").items();
        List<String> waits = threads.stream().filter(thread -> !thread.get("waits_for").isNull())
                .map(DeadlockTest::describe).collect(Collectors.toList());
        String late = "late for left";
        Check.equal(String.join(", ", "left for right in 1", "right for left in 1", DEAF + " for " + POLITE + " in 2",
                POLITE + " for " + DEAF + " in 2", late, late, late), String.join(", ", waits), "waits");

        String left = label(threads.get(0));
        String right = label(threads.get(1));
        Result grouped = target.ok("threads", "--group").expectOutLine("and 2 more", "\"late\" #")
                .expectOutLine("waits for java.lang.Object@", "held by " + left)
                .expectOutLine("waits for java.util.concurrent.locks.ReentrantLock", "held by " + right);
        List<String> lines = Result.lines(grouped.out);
        Check.equal("deadlock: " + left + " waits for " + right + ", which waits for " + left, lines.get(0), "first");
        Check.contains(lines.get(1), "restart");
        Check.contains(lines.get(4), "--thread '#" + threads.get(3).get("id").number() + "'");
        Check.equal(1, lines.stream().filter(line -> line.startsWith("\"late\"")).count(), "stacks of late threads");
        Check.equal(threads.size(), target.json("threads", "--group").items().stream()
                .mapToInt(group -> group.get("threads").items().size()).sum(), "threads in all groups");
    }

    @Test(engines = Engine.AUTO, minJdk = 11)
    public void threadsSaysWhenItCannotLearnAnOwner() {
        Target target = new Target(this, deadlocks("left").options("control").flags("--limit-modules", "java.base"));
        target.ok("threads").expectOutLine("monitor whose owner is not known").expectOutLine("deadlock:", POLITE);
    }

    @Test(engines = Engine.AUTO)
    public void unstickGivesAdviceThatCanBeFollowed() {
        String left = Jdk.VERSION < 21 ? "left" : "virtual-left";
        Target target = new Target(this, deadlocks(left).options("unstick"));
        String refusals = target.refused("unstick", "--thread", DEAF, DEADLOCKS + ".holding = false");
        String behind = target.refused("unstick", "--all", DEADLOCKS + ".inMonitor = false");
        Check.lineWith(behind, "thread \"" + left, "is in a deadlock", "\"right\"", "restart");
        Check.equal(3, Check.linesWith(behind, "thread \"late\"", "caught in a deadlock", "restart").size(), behind);
        Check.lacks(refusals + behind, "free the thread");

        String advice = Check.lineWith(refusals, "thread \"" + DEAF, "is in a deadlock", "--thread '#");
        target.ok("unstick", "--thread", advice.replaceAll(".*--thread '(#\\d+)'.*", "$1"),
                DEADLOCKS + ".holding = false").expectOutLine(POLITE);
        target.expect("join", "both ended");
    }

    private Jvm deadlocks(String monitorOwner) {
        return java(DEADLOCKS).args(DEAF, POLITE, monitorOwner);
    }

    private static String label(Json thread) {
        return "\"" + thread.get("name").string() + "\" #" + thread.get("id").number();
    }

    private static String describe(Json thread) {
        Json deadlock = thread.get("deadlock");
        return thread.get("name").string() + " for " + thread.get("waits_for").get("owner").get("name").string()
                + (deadlock.isNull() ? "" : " in " + deadlock.get("number").number());
    }
}
