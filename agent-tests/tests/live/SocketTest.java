package tests.live;

import static tests.live.Target.SERVICE;

import harness.Check;
import harness.Engine;
import harness.Json;
import harness.Test;
import harness.TestCase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;

/** The control socket: who can reach it, how long it lives, and what a bad client does to it. */
public final class SocketTest extends TestCase {
    private static final String STATUS = "{\"version\":1,\"command\":\"status\"}\n";
    /** Java has Unix sockets from 16 on. */
    private static final int UNIX_SOCKETS = 16;

    @Test(engines = Engine.AUTO)
    public void isPrivateAndGoesWithTheJvm() throws IOException {
        Target target = controlled();
        Path directory = target.socket().getParent();
        Check.equal("rwx------", PosixFilePermissions.toString(
                Files.getPosixFilePermissions(directory, LinkOption.NOFOLLOW_LINKS)), "mode of " + directory);
        Check.equal(Files.getOwner(directory()), Files.getOwner(directory), "owner of " + directory);
        Check.lineWith(String.join("\n", Proc.sockets(target.pid, "unix")), directory.toString());
        Check.equal(Collections.emptyList(), Proc.sockets(target.pid, "tcp"), "TCP sockets");
        Check.equal(Collections.emptyList(), Proc.sockets(target.pid, "tcp6"), "TCP sockets");

        target.child.finish().expectStatus(0).expectQuiet();
        Check.that(!Files.exists(target.socket()), "the socket outlived its JVM");
    }

    @Test(engines = Engine.AUTO)
    public void isOpenedOnlyOnRequest() {
        Target target = new Target(this, java(SERVICE));
        Check.that(!Files.exists(target.socket()), "a socket was opened without the option");
        Check.contains(target.refused("status"), "control", "attach");
    }

    @Test(engines = Engine.AUTO)
    public void isCleanedUpAfterAKilledJvm() {
        Target killed = controlled();
        Check.that(Files.exists(killed.socket()), "no socket");
        command("sh", "-c", "kill -KILL " + killed.pid).run().expectStatus(0);
        killed.child.awaitExit();
        Check.contains(killed.refused("status"), killed.pid);
        controlled().status();
        Check.that(!Files.exists(killed.socket()), "the stale socket is still there");
    }

    @Test(engines = Engine.AUTO)
    public void replacesALeftoverWithTheSamePid() {
        String leaveFileThenRun = "mkdir -p -m 700 \"$0\" && : >\"$0/$$.sock\" && exec \"$@\"";
        Target target = new Target(this, command("sh", "-c", leaveFileThenRun, Target.socketDirectory().toString())
                .args(java(SERVICE).options("control").commandLine()).start());
        Check.equal(Long.parseLong(target.pid), target.status().json.get("pid").number(), "pid");
    }

    @Test(engines = Engine.AUTO, minJdk = UNIX_SOCKETS)
    public void answersBadRequestsWithAnError() throws Exception {
        Target target = controlled();
        expectError(target, "not JSON\n", "request");
        expectError(target, "\u00ff\u00fe\u0000\n", "request");
        expectError(target, "{\"command\":\"status\"}\n", "version");
        expectError(target, "{\"version\":999,\"command\":\"status\"}\n", "version");
        expectError(target, "{\"version\":1,\"command\":\"dance\"}\n", "dance");
        expectError(target, "{\"version\":1,\"command\":\"add\"}\n", "rule");
        expectError(target, repeat('[', 100_000) + "\n", "request");
        expectError(target, repeat(' ', 1 << 20) + STATUS, "MiB");
        Check.contains(RawClient.exchange(target, STATUS), "\"pid\":" + target.pid);
        target.child.finish().expectStatus(0);
    }

    @Test(engines = Engine.AUTO, minJdk = UNIX_SOCKETS)
    public void outlivesSlowAndVanishedClients() throws Exception {
        Target target = controlled();
        try (RawClient silent = new RawClient(target); RawClient slow = new RawClient(target)) {
            slow.send(STATUS.substring(0, 10));
            for (String beforeVanishing : new String[] {"", STATUS.substring(0, 10), STATUS}) {
                try (RawClient vanishing = new RawClient(target)) {
                    vanishing.send(beforeVanishing);
                }
            }
            target.add(SERVICE + ".number = 7");
            target.expect("number", "7");
            slow.send(STATUS.substring(10));
            Check.contains(slow.readToEnd(), "number = 7");
            Check.lacks(silent.readToEnd(), "number = 7");
        }
        try (RawClient connectedAtExit = new RawClient(target)) {
            target.child.finish().expectStatus(0);
            Check.lacks(connectedAtExit.readToEnd(), "number = 7");
        }
    }

    private Target controlled() {
        return new Target(this, java(SERVICE).options("control"));
    }

    private static void expectError(Target target, String request, String fragment) throws Exception {
        Check.contains(Json.parse(RawClient.exchange(target, request)).get("error").string(), fragment);
    }

    private static String repeat(char character, int times) {
        return new String(new char[times]).replace('\0', character);
    }
}
