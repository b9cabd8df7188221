package tests.neighbours;

import static java.nio.charset.StandardCharsets.US_ASCII;

import harness.Check;
import harness.Child;
import harness.Engine;
import harness.Jvm;
import harness.Result;
import harness.Test;
import harness.TestCase;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;

/** JDWP takes the breakpoints, so every engine option ends in patch. */
public final class DebuggerTest extends TestCase {
    private static final String GREETER = "programs.basics.Greeter";
    private static final String JDWP = "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=127.0.0.1:0";
    private static final String HANDSHAKE = "JDWP-Handshake";
    /** Length, id, flags, command set and command. A reply has its error code in place of the last two. */
    private static final byte[] VERSION_COMMAND = {0, 0, 0, 11, 0, 0, 0, 1, 0, 1, 1};

    @Test
    public void beforeTheAgent() throws IOException {
        expectBothToWork(java(GREETER).flags(JDWP));
    }

    @Test
    public void afterTheAgent() throws IOException {
        expectBothToWork(java(GREETER).flagsAfterAgent(JDWP));
    }

    @Test(engines = Engine.AUTO)
    public void suspendingAThreadNamesTheDebugger() {
        java("programs.jvmti.Forcing").flags(JDWP + ",quiet=y").withApi().args("besideADebugger").run()
                .expectOut("besideADebugger: [98, true, real]");
    }

    private void expectBothToWork(Jvm jvm) throws IOException {
        Child child = jvm.rules(GREETER + ".greet = \"forced\"").start();
        int port = Integer.parseInt(child.awaitLine("Listening for transport").replaceFirst(".*\\D", ""));
        Check.equal("forced", child.ask("ann"), "greeting");
        Result result;
        try (Socket debugger = new Socket("127.0.0.1", port)) {
            Check.equal(HANDSHAKE, shakeHands(debugger), "JDWP's answer");
            Check.equal(0, askForVersion(debugger), "JDWP's error code");
            Check.equal("forced", child.ask("bob"), "greeting with a debugger connected");
            result = child.finish().expectStatus(0);
        }
        result.report().rule(1).expectCounts(2, 2);
        Check.equal("patch", result.report().engine(), "engine");
        if (engine() == Engine.FORCE) {
            result.expectErrLine("earlyret: warning:", "patch");
        } else {
            result.expectQuiet();
        }
    }

    private static String shakeHands(Socket debugger) throws IOException {
        debugger.setSoTimeout(60_000);
        debugger.getOutputStream().write(HANDSHAKE.getBytes(US_ASCII));
        byte[] answer = new byte[HANDSHAKE.length()];
        new DataInputStream(debugger.getInputStream()).readFully(answer);
        return new String(answer, US_ASCII);
    }

    /** JDWP shakes hands before it has set up its command loop, and aborts a JVM that exits in between. */
    private static int askForVersion(Socket debugger) throws IOException {
        debugger.getOutputStream().write(VERSION_COMMAND);
        byte[] header = new byte[VERSION_COMMAND.length];
        DataInputStream answers = new DataInputStream(debugger.getInputStream());
        while (true) {
            answers.readFully(header);
            ByteBuffer packet = ByteBuffer.wrap(header);
            answers.readFully(new byte[packet.getInt(0) - header.length]);
            boolean isReply = packet.get(8) < 0;
            if (isReply) {
                return packet.getShort(9);
            }
        }
    }
}
