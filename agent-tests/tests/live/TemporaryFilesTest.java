package tests.live;

import static tests.live.Machine.CONTROL;
import static tests.live.Machine.EARLYRET;
import static tests.live.Machine.OWNER;
import static tests.live.Machine.ROOT;
import static tests.live.Machine.SEVEN;
import static tests.live.Machine.STRANGER;
import static tests.live.Machine.as;

import harness.Check;
import harness.Command;
import harness.Engine;
import harness.Test;
import harness.TestCase;
import tests.live.Machine.Service;

/** Temporary directories that are cleaned, read-only, noexec or another user's. */
public final class TemporaryFilesTest extends TestCase {
    private static final String FOLDER = "/tmp/earlyret-" + OWNER;

    @Test(engines = Engine.AUTO)
    public void aRuleCanBeRemovedWhateverHappensToTheSocket() {
        Machine host = new Machine(this);
        Service jvm = host.start(host.command(OWNER), CONTROL, "-Xrs", "-XX:+DisableAttachMechanism");
        Service other = host.start(host.command(OWNER), CONTROL);
        String socket = FOLDER + "/" + jvm.pid + ".sock";
        other.run(OWNER, "add", SEVEN).expectStatus(0);
        for (String mishap : new String[] {
            "mv " + socket + " /tmp/moved",
            "rm /tmp/moved; ln " + FOLDER + "/" + other.pid + ".sock " + socket,
            "rm " + socket + "; mkfifo " + socket,
            "find /tmp -mindepth 1 -delete",
            "ln -s " + FOLDER + " " + FOLDER,
            "rm " + FOLDER + "; mkdir -m 700 " + FOLDER,
        }) {
            jvm.run(OWNER, "add", SEVEN).expectStatus(0);
            host.shell(mishap);
            jvm.expectNumber("7");
            jvm.run(OWNER, "remove", "--all").expectStatus(0);
            jvm.expectNumber("1");
        }
        Check.equal("control", jvm.agent(OWNER), "agent");
        jvm.run(OWNER, "attach").expectStatus(0);
        jvm.expectControlBy(ROOT);
        other.expectNumber("7");

        // The folder is now another user's.
        host.start(host.command(OWNER), CONTROL).expectControlBy(OWNER);
        Check.equal("", host.shell("ls -A " + FOLDER), "files in another user's folder");
    }

    @Test(engines = Engine.AUTO)
    public void aReadOnlyTmpIsAvoidedOrNamed() {
        Machine host = new Machine(this);
        host.shell("mount -o remount,ro /tmp");
        Service jvm = host.start(run(host, OWNER, "--control", "--"));
        jvm.expectNumber("7");
        jvm.run(OWNER, "remove", "--all").expectStatus(0);
        jvm.expectNumber("1");
        jvm.finish();
        host.start(host.command(OWNER)).run(OWNER, "attach").expectRefusal("/tmp", "Read-only", "`control`");

        host.shell("mount -o remount,ro /var/tmp; mount -o remount,ro /dev/shm");
        run(host, OWNER, "--", "true").run().expectRefusal("/tmp", "Read-only", "TMPDIR");
        host.start(host.command(OWNER), CONTROL).finish().expectErrLine("control socket", "Read-only", "TMPDIR");
        host.start(host.command(OWNER).env("TMPDIR", "/mnt/caches"), CONTROL).expectControlBy(OWNER);
    }

    @Test(engines = Engine.AUTO)
    public void aNoexecDirectoryIsAvoidedOrNamed() {
        Machine host = new Machine(this);
        host.shell("mount -o remount,noexec /tmp");
        Service jvm = host.start(host.command(OWNER));
        jvm.run(ROOT, "attach").expectStatus(0);
        jvm.expectControlBy(OWNER);
        expectForced(host.start(run(host, OWNER, "--").env("XDG_CACHE_HOME", "/tmp/cache")));

        host.shell("mount -o remount,noexec /var/tmp; mount -o remount,noexec /dev/shm");
        host.start(host.command(OWNER)).run(ROOT, "attach").expectRefusal("/tmp", "noexec", "TMPDIR");
        run(host, OWNER, "--", "true").env("XDG_CACHE_HOME", "/tmp/cache").run()
                .expectRefusal("noexec", "XDG_CACHE_HOME");
        run(host, ROOT, "--any-user", "--", "true").run().expectRefusal("noexec", "TMPDIR");
        host.command(OWNER, EARLYRET, "path").env("XDG_CACHE_HOME", "/tmp/cache").run().expectStatus(0)
                .expectOutLine("/tmp/cache").expectErrLine("noexec");
    }

    @Test(engines = Engine.AUTO)
    public void runFollowsACommandToAnotherUser() {
        Machine host = new Machine(this);
        Service jvm = host.start(run(host, ROOT, "--control", "--").args(as(OWNER)));
        jvm.run(OWNER, "status").expectStatus(0).expectOutLine(SEVEN);
        host.command(STRANGER, "sh", "-c", "ls /tmp/earlyret-run-*").run().expectOut().expectErrLine("denied");
        expectForced(jvm);

        String[] script = {"sh", "-c", "exec \"$@\"", "sh"};
        run(host, ROOT, "--").args(script).args(as(OWNER)).args(Machine.service()).run().expectStatus(3)
                .expectErrLine("another user", "--any-user");
        host.shell("mkdir -m 700 /tmp/private");
        expectForced(host.start(host.command(ROOT, "sh", "-c", "umask 077; exec \"$@\"", "sh", EARLYRET, "run")
                .args("--strict", "-e", SEVEN, "--any-user", "--").args(script).args(as(OWNER))
                .env("TMPDIR", "/tmp/private")));
        Check.lacks(host.shell("ls -R /tmp"), "earlyret-run-");
    }

    private static Command run(Machine host, int uid, String... arguments) {
        return host.command(uid, EARLYRET, "run", "--strict", "-e", SEVEN).args(arguments);
    }

    /** Under --strict, status 0 shows that the JVM's report arrived. */
    private static void expectForced(Service jvm) {
        jvm.expectNumber("7");
        jvm.finish().expectQuiet();
    }
}
