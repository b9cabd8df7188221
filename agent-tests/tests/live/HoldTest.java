package tests.live;

import static tests.live.Target.DRILL;

import harness.Check;
import harness.Child;
import harness.Engine;
import harness.Test;
import harness.TestCase;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** {@code --hold}: the change ends when the command does. */
public final class HoldTest extends TestCase {
    private static final String SEVEN = DRILL + ".number = 7";

    @Test
    public void endsHoweverTheCommandDies() {
        Target target = controlled();
        for (String signal : new String[] {"INT", "TERM"}) {
            Child holder = target.hold("add", SEVEN);
            target.expect("number", "7");
            target.expect("threads", "1");
            holder.awaitLine("calls 1, fired 1");
            signal(holder, signal);
            holder.awaitExit().expectStatus(0).expectOutLine("removed", SEVEN, "fired 1");
            target.expect("number", "1");
        }
        for (String signal : new String[] {"KILL", "USR1"}) {
            Child holder = target.hold("apply", "-f", file("drill", SEVEN).toString());
            target.expect("number", "7");
            target.ok("status").expectOutLine("tag \"drill\"", "held");
            signal(holder, signal);
            target.awaitNoRequests();
            target.expect("number", "1");
        }
        String log = target.child.finish().expectStatus(0).err;
        Check.equal(4, Check.linesWith(log, "expires=hold", "removed", SEVEN).size(), "removals in the log");
    }

    @Test(engines = Engine.AUTO)
    public void endsWhenItsRulesOrItsJvmAreGone() {
        Target target = controlled();
        String file = file("drill", SEVEN).toString();
        Child replaced = target.hold("apply", "-f", file);
        Child removed = target.hold("apply", "-f", file);
        replaced.awaitExit().expectStatus(0).expectOutLine("removed", SEVEN);
        target.expect("number", "7");
        target.ok("remove", "--all");
        removed.awaitExit().expectStatus(0).expectOutLine("removed", SEVEN);

        Check.contains(target.refused("add", "--hold", DRILL + ".number = true"), "rejected");
        Child orphan = target.hold("add", SEVEN);
        target.child.finish().expectStatus(0);
        orphan.awaitExit().expectStatus(1).expectErrLine("ended with the JVM");
    }

    @Test(engines = Engine.AUTO)
    public void givesTheClockBackAsItWas() {
        Target target = new Target(this, java(DRILL).options("control", "clock=2300-06-01"));
        Child older = target.hold("clock", "2400-06-01");
        Child newer = target.hold("clock", "2500-06-01");
        stop(older);
        target.expect("year", "2500");
        signal(newer, "KILL");
        target.awaitNoRequests();
        target.expect("year", "2300");

        Child overtaken = target.hold("clock", "2400-06-01");
        target.ok("clock", "real");
        overtaken.awaitExit().expectStatus(0).expectOutLine("clock real");
        target.expect("is-moved", "false");
    }

    @Test(engines = Engine.AUTO)
    public void aCrowdOfStoppedHoldersKeepsNobodyFromRemoving() {
        Target target = controlled();
        List<Child> holders = new ArrayList<>();
        while (holders.size() < 32) {
            holders.add(target.hold("add", SEVEN));
        }
        signal(holders.get(0), "STOP");
        Check.contains(target.refused("add", "--hold", SEVEN), "32");
        target.ok("remove", "--all");
        target.expect("number", "1");
        Check.equal(Collections.emptyList(), target.inForce(), "rules");
        signal(holders.get(0), "CONT");
        holders.forEach(holder -> holder.awaitExit().expectStatus(0));
    }

    private void stop(Child holder) {
        signal(holder, "TERM");
        holder.awaitExit().expectStatus(0);
    }

    private Target controlled() {
        return new Target(this, java(DRILL).options("control"));
    }
}
