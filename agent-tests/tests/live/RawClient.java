package tests.live;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A connection to a target's control socket that sends any bytes, one for each character. */
final class RawClient implements AutoCloseable {
    /** Java has Unix sockets from this version on. */
    static final int FIRST_JDK = 16;

    private final SocketChannel channel;

    /** By reflection, since this folder also compiles on JDK 8. */
    RawClient(Target target) throws IOException, ReflectiveOperationException {
        Class<?> address = Class.forName("java.net.UnixDomainSocketAddress");
        channel = SocketChannel.open((SocketAddress) address.getMethod("of", Path.class).invoke(null, target.socket()));
    }

    static String exchange(Target target, String request) throws Exception {
        try (RawClient client = new RawClient(target)) {
            client.send(request);
            return client.readToEnd();
        }
    }

    void send(String bytes) {
        try {
            channel.write(ByteBuffer.wrap(bytes.getBytes(StandardCharsets.ISO_8859_1)));
        } catch (IOException hungUpOn) {
            // The agent need not hear a bad request out; its answer is still there to read.
        }
    }

    /** Fails if the agent keeps the connection open for a minute. */
    String readToEnd() throws InterruptedException, ExecutionException, TimeoutException {
        return withinAMinute(() -> drain(false));
    }

    String readLine() throws InterruptedException, ExecutionException, TimeoutException {
        return withinAMinute(() -> drain(true));
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    private static String withinAMinute(Callable<String> read)
            throws InterruptedException, ExecutionException, TimeoutException {
        FutureTask<String> reading = new FutureTask<>(read);
        new Thread(reading).start();
        return reading.get(1, TimeUnit.MINUTES);
    }

    private String drain(boolean stopsAtLineEnd) {
        ByteArrayOutputStream answer = new ByteArrayOutputStream();
        byte[] chunk = new byte[4096];
        try {
            for (int length; (length = channel.read(ByteBuffer.wrap(chunk))) >= 0; ) {
                answer.write(chunk, 0, length);
                if (stopsAtLineEnd && chunk[length - 1] == '\n') {
                    break;
                }
            }
        } catch (IOException reset) {
            // Closing with unread input resets the connection, which ends the answer just as well.
        }
        return new String(answer.toByteArray(), StandardCharsets.UTF_8);
    }
}
