package speed;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Collections;

/** A connection to the benchmark's Tomcat, whose every answer ends in its only semicolon. */
final class HttpConnection implements AutoCloseable {
    private static final int TIMEOUT_MILLIS = 60_000;

    private final Socket socket;
    private final DataInputStream in;

    HttpConnection(int port) throws IOException {
        socket = new Socket("127.0.0.1", port);
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(TIMEOUT_MILLIS);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    }

    /** Pipelines the requests, so that the server never waits to be woken. They must fit the socket's buffers. */
    void get(String path, int times, String expectedBody) throws IOException {
        String request = "GET " + path + " HTTP/1.1\r\nHost: localhost\r\n\r\n";
        socket.getOutputStream()
                .write(String.join("", Collections.nCopies(times, request)).getBytes(StandardCharsets.ISO_8859_1));
        StringBuilder first = new StringBuilder();
        do {
            first.append((char) in.readUnsignedByte());
        } while (first.charAt(first.length() - 1) != ';');
        check(first.toString(), expectedBody);
        // The others differ only in their date, and reading them whole keeps the client faster than the server.
        byte[] answer = new byte[first.length()];
        for (int i = 1; i < times; i++) {
            in.readFully(answer);
            check(new String(answer, StandardCharsets.ISO_8859_1), expectedBody);
        }
    }

    private static void check(String answer, String expectedBody) {
        if (!answer.startsWith("HTTP/1.1 200") || !answer.endsWith("\r\n\r\n" + expectedBody + ";")) {
            throw new AssertionError("Tomcat should have given " + expectedBody + ", and answered:\n" + answer);
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
