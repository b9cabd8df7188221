package tests.live;

import static tests.live.Machine.CONTROL;
import static tests.live.Machine.EARLYRET;
import static tests.live.Machine.NOBODY;
import static tests.live.Machine.OWNER;
import static tests.live.Machine.ROOT;
import static tests.live.Machine.SEVEN;
import static tests.live.Machine.STRANGER;
import static tests.live.Machine.as;
import static tests.live.Machine.container;

import harness.Check;
import harness.Child;
import harness.Engine;
import harness.Test;
import harness.TestCase;
import java.util.Collections;
import tests.live.Machine.Service;

/** Reaching a JVM in a container from its host. */
public final class ContainerTest extends TestCase {
    private static final String OWN_TMP = "mount -t tmpfs own /tmp";

    @Test(engines = Engine.AUTO)
    public void isReachedByItsOwnerAndRootAlone() {
        Machine host = new Machine(this);
        for (int attacher : new int[] {OWNER, ROOT}) {
            Service jvm = host.start(host.command(ROOT).args(container("n", OWN_TMP)).args(as(OWNER)));
            Check.equal("none", jvm.agent(attacher), "agent");
            jvm.run(STRANGER, "attach").expectRefusal("another user");
            jvm.run(attacher, "attach").expectStatus(0);
            Check.equal("control", jvm.agent(attacher), "agent");
            jvm.expectControlBy(OWNER + ROOT - attacher);
            expectClosedToStrangers(host, jvm);
            jvm.finish().expectErrLine("change:", "uid=" + (OWNER + ROOT - attacher) + " ");
        }
    }

    /** The host's root is unknown in each. In the last two, the JVM's uid is the one that all unknown users get. */
    @Test(engines = Engine.AUTO)
    public void isReachedInAUserNamespace() {
        Machine host = new Machine(this);
        Service rootless = host.start(host.command(OWNER).args(container("nUr", OWN_TMP)));
        Service nobody = host.start(host.command(OWNER).args(container("Ur", OWN_TMP))
                .args("unshare", "--map-user=" + NOBODY, "--map-group=" + NOBODY));
        Service unmapped = host.start(host.command(ROOT).args(container("", OWN_TMP)).args(as(OWNER))
                .args("unshare", "--user"), CONTROL);
        rootless.run(ROOT, "attach").expectStatus(0);
        nobody.run(OWNER, "attach").expectStatus(0);
        for (Service jvm : new Service[] {rootless, nobody, unmapped}) {
            jvm.expectControlBy(OWNER);
            jvm.expectControlBy(ROOT);
            expectClosedToStrangers(host, jvm);
            jvm.finish();
        }
    }

    @Test(engines = Engine.AUTO)
    public void twoThatArePid1MayShareTmp() {
        Machine host = new Machine(this);
        Service first = host.start(host.command(ROOT).args(container("", "")).args(as(OWNER)), CONTROL);
        Service second = host.start(host.command(ROOT).args(container("", "")).args(as(OWNER)), CONTROL);
        second.run(OWNER, "add", SEVEN).expectStatus(0);
        first.expectNumber("1");
        first.expectControlBy(OWNER);
        second.expectNumber("7");
        second.finish();
        Check.equal("1.sock", host.shell("ls /tmp/earlyret-" + OWNER), "the first one's socket");
    }

    @Test(engines = Engine.AUTO)
    public void attachTellsApartThoseThatShareTmp() {
        Machine host = new Machine(this);
        Service[] jvms = new Service[3];
        for (int i = 0; i < jvms.length; i++) {
            jvms[i] = host.start(host.command(ROOT).args(container("", "")).args(as(i < 2 ? OWNER : STRANGER)));
        }
        Child concurrent = host.command(OWNER, EARLYRET, "attach", jvms[0].pid).start();
        jvms[1].run(OWNER, "attach").expectStatus(0);
        concurrent.finish().expectStatus(0);

        String hotSpotsSocket = host.shell("ls -i /tmp/.java_pid1*");
        jvms[2].run(STRANGER, "attach").expectRefusal("/tmp/.java_pid1", "root");
        host.shell(String.join("\n", "kill -STOP " + jvms[2].pid, EARLYRET + " attach " + jvms[2].pid + " &",
                "until [ -e /tmp/.java_pid1.aside ]; do sleep 0.01; done", "kill $!", "kill -CONT " + jvms[2].pid,
                "wait"));
        Check.equal(hotSpotsSocket, host.shell("ls -i /tmp/.java_pid1*"), "the socket after an interrupted attach");
        jvms[2].run(ROOT, "attach").expectStatus(0);
        Check.equal(hotSpotsSocket, host.shell("ls -i /tmp/.java_pid1*"), "the socket that was there first");
        for (Service jvm : jvms) {
            jvm.expectControlBy(ROOT);
            jvm.finish();
        }
    }

    /** The container's /tmp links to a path that the host has too, and that is too long for a socket's address. */
    @Test(engines = Engine.AUTO)
    public void itsLinksLeadToItsOwnFiles() {
        Machine host = new Machine(this);
        String linked = "/var/tmp/" + String.join("", Collections.nCopies(120, "x"));
        host.shell("mkdir " + linked);
        String newRoot = String.join("\n", OWN_TMP, "cd /tmp; mkdir -p old ." + linked + "; ln -s " + linked + " tmp",
                "for top in bin dev etc lib lib64 mnt proc sbin sys usr; do",
                "  if [ -d /$top ]; then mkdir $top; mount --rbind /$top $top; fi",
                "done; pivot_root . old; cd /");
        Service jvm = host.start(host.command(ROOT).args(container("", newRoot)));
        jvm.run(ROOT, "attach").expectStatus(0);
        jvm.expectControlBy(ROOT);
        Check.equal("", host.shell("ls -A " + linked), "the host's files");

        Service planted = host.start(host.command(ROOT).args(
                container("", "mount -t tmpfs own /var/tmp; " + OWN_TMP + "; ln -s " + linked + " /tmp/earlyret-0")));
        planted.run(ROOT, "attach").expectStatus(0);
        planted.expectControlBy(ROOT);
        Check.equal("", host.shell("ls -A " + linked), "the host's files");
    }

    private static void expectClosedToStrangers(Machine host, Service jvm) {
        Check.lacks(host.command(STRANGER, EARLYRET, "ps").run().expectStatus(0).out, Target.SERVICE);
        jvm.run(STRANGER, "add", SEVEN).expectRefusal("another user");
        // The kernel refuses too, not only the command line.
        String sockets = "for file in /proc/$0/root/tmp/earlyret-*/* $1; do [ ! -S $file ] || echo $file; done";
        String descriptors = host.shell("echo /proc/" + jvm.pid + "/fd/*");
        Check.contains(host.command(OWNER, "sh", "-c", sockets, jvm.pid, descriptors).run().out, "1.sock", "/fd/");
        host.command(STRANGER, "sh", "-c", sockets, jvm.pid, descriptors).run().expectOut();
    }
}
