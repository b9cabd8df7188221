package harness;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;

/** Drains one output stream of a child, so that the child never blocks on it, and hands it out line by line. */
final class Capture {
    /** JDK 8's launcher prints this for each argument, with no agent too. The later JDKs check our code for it. */
    private static final String LAUNCHERS_OWN_COMPLAINT = "WARNING in native method: JNI call made without checking"
            + " exceptions when required to from CallStaticObjectMethod\n";

    private final StringBuilder text = new StringBuilder();
    private int consumed;
    private boolean ended;

    Capture(InputStream stream) {
        Thread reader = new Thread(() -> drain(stream), "capture");
        reader.setDaemon(true);
        reader.start();
    }

    /** The next whole line, or null if the stream ends or the deadline (in {@link System#nanoTime}) passes first. */
    synchronized String nextLine(long deadline) {
        int end;
        while ((end = text.indexOf("\n", consumed)) < 0) {
            if (!awaitMore(deadline)) {
                return null;
            }
        }
        String line = text.substring(consumed, end);
        consumed = end + 1;
        return line;
    }

    synchronized String whole(long deadline) {
        while (awaitMore(deadline)) {
            continue;
        }
        return soFar();
    }

    synchronized String soFar() {
        return text.toString();
    }

    private boolean awaitMore(long deadline) {
        long left = deadline - System.nanoTime();
        if (ended || left <= 0) {
            return false;
        }
        try {
            TimeUnit.NANOSECONDS.timedWait(this, left);
            return true;
        } catch (InterruptedException e) {
            throw new AssertionError("interrupted while reading a child's output", e);
        }
    }

    private void drain(InputStream stream) {
        char[] buffer = new char[8192];
        try (Reader reader = new BufferedReader(new InputStreamReader(stream, StandardCharsets.UTF_8))) {
            for (int length; (length = reader.read(buffer)) >= 0; ) {
                append(new String(buffer, 0, length), false);
            }
            append("", true);
        } catch (IOException closedByKill) {
            append("", true);
        }
    }

    private synchronized void append(String more, boolean last) {
        int lineStart = text.lastIndexOf("\n") + 1;
        text.append(more);
        for (int at; Jdk.VERSION == 8 && (at = text.indexOf(LAUNCHERS_OWN_COMPLAINT, lineStart)) >= 0; ) {
            text.delete(at, at + LAUNCHERS_OWN_COMPLAINT.length());
        }
        for (int at; Platform.CURRENT == Platform.WINDOWS && (at = text.indexOf("\r\n", lineStart)) >= 0; ) {
            text.deleteCharAt(at);
        }
        ended = last;
        notifyAll();
    }
}
