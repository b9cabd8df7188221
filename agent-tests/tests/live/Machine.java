package tests.live;

import harness.Check;
import harness.Child;
import harness.Command;
import harness.Jdk;
import harness.Platform;
import harness.Result;
import harness.TestCase;
import harness.Unavailable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * Stands in for a host: pid and mount namespaces with empty temporary directories, which a test may spoil. Every user
 * finds the JDK and the product in /mnt.
 */
final class Machine {
    static final int ROOT = 0;
    static final int OWNER = 4001;
    static final int STRANGER = 4002;
    /** What a user namespace calls every user that it does not know. */
    static final int NOBODY = 65534;
    static final String EARLYRET = "/mnt/earlyret";
    static final String CONTROL = "-agentpath:/mnt/agent.so=control";
    static final String SEVEN = Target.SERVICE + ".number = 7";

    private static final String SET_UP = String.join("\n", "set -e; umask 022",
            "mkdir kit; mount -t tmpfs kit kit; mkdir kit/jdk; mkdir -m 1777 kit/caches",
            "mount --rbind \"$0\" kit/jdk; touch kit/earlyret; mount --bind \"$1\" kit/earlyret",
            "install -m 644 \"$2\" kit/agent.so; install -m 644 \"$3\" kit/programs.jar",
            "mount --rbind kit /mnt; cd /",
            "for folder in /tmp /var/tmp /dev/shm; do mount -t tmpfs empty $folder; done",
            "echo ready; exec cat");

    private final TestCase test;
    private final String holder;
    private int started;

    Machine(TestCase test) {
        this.test = test;
        Platform.requireUnix("namespaces");
        Result probe = test.command("unshare", "-pmnf", "--mount-proc").args(as(OWNER))
                .args("unshare", "-Urpmf", "--mount-proc", "true").run();
        if (probe.status != 0) {
            throw new Unavailable("needs root, and a machine that allows namespaces: " + probe.err.trim());
        }
        Child child = test.command("unshare", "-pmf", "--kill-child", "--mount-proc", "sh", "-c", SET_UP,
                Jdk.HOME.toString(), test.binary().toString(), test.agentLibrary().toString(),
                test.programs("programs.live").jar.toString()).start();
        child.awaitLine("ready");
        holder = child.pid();
    }

    /** The start of a command line that runs the rest as this user. */
    static List<String> as(int uid) {
        return Arrays.asList("setpriv", "--reuid=" + uid, "--regid=" + uid, "--clear-groups");
    }

    /** The start of a command line that runs the rest as pid 1, after a script, where no cache can be seen. */
    static List<String> container(String moreNamespaces, String script) {
        return Arrays.asList("unshare", "-pmf" + moreNamespaces, "--mount-proc", "sh", "-ec",
                "mount -t tmpfs hidden /mnt/caches\n" + script + "\nexec \"$@\"", "sh");
    }

    static List<String> service(String... flags) {
        List<String> line = new ArrayList<>(Collections.singleton("/mnt/jdk/bin/java"));
        line.addAll(Jdk.CHECK_JNI);
        Collections.addAll(line, flags);
        Collections.addAll(line, "-cp", "/mnt/programs.jar", Target.SERVICE);
        return line;
    }

    Command command(int uid, String... line) {
        String namespaces = "/proc/" + holder + "/ns/";
        return test.command("nsenter", "--mount=" + namespaces + "mnt", "--pid=" + namespaces + "pid_for_children")
                .args(as(uid)).args(line).env("XDG_CACHE_HOME", "/mnt/caches/" + uid).unset("TMPDIR");
    }

    /** Runs a script as root, and returns its output. */
    String shell(String script) {
        return command(ROOT, "sh", "-ec", script).run().expectStatus(0).out.trim();
    }

    /** Ends a command line with a JVM that runs {@link Target#SERVICE}, and starts it. */
    Service start(Command launcher, String... flags) {
        String label = "service-" + ++started;
        Child child = launcher.args(service(flags)).args(label).start();
        child.awaitLine("ready");
        return new Service(child, label);
    }

    /** A JVM on this machine. */
    final class Service {
        final Child child;
        final String pid;
        private final String label;

        private Service(Child child, String label) {
            this.child = child;
            this.label = label;
            pid = column(ROOT, 0);
        }

        Result run(int uid, String command, String... arguments) {
            return command(uid, EARLYRET, command, pid).args(arguments).run();
        }

        /** What {@code ps} says of its agent. */
        String agent(int uid) {
            return column(uid, 1);
        }

        void expectNumber(String number) {
            Check.equal(number, child.ask("number"), "the number of " + label);
        }

        void expectControlBy(int uid) {
            run(uid, "add", SEVEN).expectStatus(0);
            expectNumber("7");
            run(uid, "remove", "--all").expectStatus(0);
            expectNumber("1");
        }

        /** The program must have printed no thread dump. */
        Result finish() {
            Result result = child.finish().expectStatus(0);
            Check.lacks(result.out, "thread dump");
            return result;
        }

        private String column(int uid, int index) {
            return Check.lineWith(command(uid, EARLYRET, "ps").run().expectStatus(0).out, label).split(" +")[index];
        }
    }
}
