package tests.live;

import static tests.live.Target.POOL;

import harness.Check;
import harness.Engine;
import harness.Json;
import harness.Result;
import harness.Test;
import harness.TestCase;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Choosing the threads and the call, and closing a socket. */
public final class UnstickIncidentTest extends TestCase {
    private static final String INCIDENT = "programs.live.Incident";
    private static final String SERVE = INCIDENT + ".Base.serve = \"freed\"";
    private static final String FETCH = "programs.live.Reading.fetch = \"freed\"";

    @Test(engines = Engine.AUTO)
    public void choosesThreadsByIdOrTakesAll() {
        Target target = pool();
        for (String thread : new String[] {"pool/1", "pool/2", "pool/3", "#1", "aside"}) {
            target.enter(thread, "Incident.otherParks");
        }
        target.enter("pool/4", "Incident.otherIgnoresInterrupts");
        List<String> ids = Check.linesWith(target.refused("unstick", SERVE), "\"pool\" #").stream()
                .map(line -> line.replaceAll(".* ", "")).collect(Collectors.toList());
        Json freed = target.json("unstick", "--thread", ids.get(1), SERVE);
        Check.sameItems(Arrays.asList("thread", "method"), freed.keys(), "fields");
        target.expect("outcome pool/2", "returned freed []");
        Check.contains(target.refused("unstick", "--thread", ids.get(1), SERVE), "no thread with the id");
        Check.contains(target.refused("unstick", "--thread", "#99999", SERVE), "no live thread", "99999");
        // The main thread has that id.
        Check.contains(target.refused("unstick", "--thread", "#01", SERVE), "id 1");
        target.ok("unstick", "--thread", "#1", SERVE);
        target.expect("outcome #1", "returned freed []");

        Check.contains(target.refused("unstick", "--all", INCIDENT + ".Base.serve = 7"), "String");
        target.run("unstick", "--all", "--thread", "pool", SERVE).expectStatus(1)
                .expectOutLine("freed", ids.get(0) + " ").expectOutLine("freed", ids.get(2) + " ")
                .expectErrLine(ids.get(3), "not freed", "ignores interrupts");
        target.expect("outcome pool/1", "returned freed []");
        target.expect("outcome pool/3", "returned freed []");
        target.expect("release pool/4", "returned real []");
        List<Json> rest = target.json("unstick", "--all", SERVE).items();
        Check.equal(1, rest.size(), "threads left");
        Check.that(rest.get(0).get("thread").string().equals("aside") && rest.get(0).get("error").isNull(), "" + rest);
        Check.equal(5, Check.linesWith(target.child.finish().err, "change:", "uid=", "ended a call").size(), "lines");
    }

    @Test(engines = Engine.AUTO)
    public void takesAnInheritedMethodOnItsSubclass() {
        freeOnlyHeirs("");
    }

    @Test(engines = Engine.AUTO, minJdk = 21)
    public void takesAnInheritedMethodOnAVirtualThread() {
        freeOnlyHeirs("virtual-");
    }

    @Test(engines = Engine.AUTO)
    public void closesTheSocketThatIsBeingReadAndNoOther() {
        Target target = pool();
        String[] kinds = {"plain", "timed", "channel", "tls"};
        for (String kind : kinds) {
            target.enter(kind, "Reading." + kind);
        }
        String refusals = target.refused("unstick", "--all", FETCH);
        Check.equal(kinds.length, Check.linesWith(refusals, "--close-socket").size(), refusals);
        for (String kind : kinds) {
            target.ok("unstick", "--close-socket", "--thread", kind, FETCH).expectOutLine("closed", "127.0.0.1");
            target.expect("outcome " + kind, "returned freed [upstream closed, client open]");
        }

        target.enter("worker", "Reading.fallsBackOnTheClient");
        Check.contains(target.refused("unstick", "--close-socket", FETCH), "native", "has been closed");
        target.expect("release worker", "returned real [upstream closed, client open]");
        Result jvm = target.child.finish();
        Check.equal(kinds.length + 1, Check.linesWith(jvm.err, "change:", "uid=", "closed").size(), jvm.err);
    }

    @Test(engines = Engine.AUTO)
    public void namesTheOwnerOfALockThatWillNeverBeReleased() {
        Target target = pool();
        target.enter("worker", "Incident.behindAnEndedThread");
        Check.contains(target.refused("unstick", INCIDENT + ".enterOrphanedLock = null"), "careless", "has ended");
    }

    private void freeOnlyHeirs(String kind) {
        Target target = pool();
        String rule = INCIDENT + ".Heir.serve = \"freed\"";
        target.enter(kind + "other", "Incident.otherParks");
        Check.contains(target.refused("unstick", rule), "no thread", "Heir.serve");
        target.enter(kind + "heir", "Incident.heirParks");
        target.ok("unstick", rule);
        target.expect("outcome " + kind + "heir", "returned freed []");
        target.enter(kind + "heir", "Incident.heirSpinsInsideOther");
        target.ok("unstick", rule);
        target.expect("outcome " + kind + "heir", "returned other got freed []");
        target.expect("release " + kind + "other", "returned real []");
    }

    private Target pool() {
        return new Target(this, java(POOL).options("unstick"));
    }
}
