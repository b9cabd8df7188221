package tests.watch;

import harness.Check;
import harness.Child;
import harness.Disk;
import harness.Engine;
import harness.Result;
import harness.Test;

/** How a watch ends, and what becomes of the lines that nobody reads. */
public final class EndingTest extends WatchCase {
    @Test(engines = Engine.AUTO)
    public void endsWithItsCommandItsReaderOrItsRule() {
        startProgram();
        Child interrupted = watch(".half");
        status(program).rule(1).expectState("armed");
        expect("half 2", "1");
        signal(interrupted, "INT");
        expectCalls(interrupted.awaitExit(), "half(2) = 1");
        status(program).rule(1).expectState("removed");

        Child removed = watch(".half");
        earlyret("remove", program.pid(), "2").run().expectStatus(0);
        expectCalls(removed.awaitExit().expectErrLine("never called"));

        signal(watch(".half"), "KILL");
        awaitNoWatch();

        // No second line comes, so only the closed pipe itself can tell.
        Child piped = inForce(shell("\"$0\" watch $1 $2.half | head -n 1"));
        expect("half 4", "2");
        expectCalls(piped.awaitExit(), "half(4) = 2");
        awaitNoWatch();

        Child once = watch(".hold times 1");
        Child cutShort = watch(".hold");
        expect("hold", "held");
        awaitStatus(program, "a spent watch", report -> report.rule(5).json.get("state").string().equals("spent"));
        expectCalls(stop(cutShort).expectErrLine("lost 1 ", "not ended"));
        expect("release", "released");
        expectCalls(once.awaitExit(), "[holder] hold() = \"released\"");

        expectCalls(earlyret("watch", program.pid(), SUBJECT + ".half for 50ms").run());
        Child orphan = watch(".half");
        program.send("half 6").finish().expectStatus(0)
                .expectErrLine("uid=", "added rule 1 `watch " + SUBJECT + ".half`")
                .expectErrLine("uid=", "removed", "rule 3 `watch ");
        orphan.awaitExit().expectStatus(1).expectOutLine("half(6) = 3");
    }

    @Test(engines = Engine.AUTO)
    public void aReaderThatStopsLosesLinesAndIsToldHowMany() {
        startProgram("-Xmx16m");
        Child stopped = watch(".echo times 4600");
        signal(stopped, "STOP");
        expect("flood 2300", "4600");
        signal(stopped, "CONT");
        Result resumed = stopped.awaitExit();
        Check.that(lost(resumed) > 0, "nothing was lost");
        Check.equal(4600, calls(resumed).size() + lost(resumed), "printed and lost");

        // The pipe's reader starts only once the command has gone.
        Child unread = inForce(shell("mkfifo gone; { \"$0\" watch $1 $2.echo & echo $! >pid; wait $!; echo $? >gone; }"
                + " | { read status <gone; cat; exit $status; }"));
        expect("flood 100", "200");
        command("sh", "-c", "kill " + Disk.read(directory().resolve("pid")).trim()).run().expectStatus(0);
        Result late = unread.awaitExit();
        Check.that(lost(late) > 0, "nothing was lost");
        Check.equal(200, calls(late).size() + lost(late), "printed and lost");
    }

    private Child shell(String script) {
        return command("bash", "-o", "pipefail", "-c", script, binary().toString(), program.pid(), SUBJECT).start();
    }
}
