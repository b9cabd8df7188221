package programs.live;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLSocketFactory;

/** Reads from a peer that never answers, on behalf of a client whose own connection is further down the stack. */
final class Reading extends Trap {
    private final List<Closeable> peers = new CopyOnWriteArrayList<>();
    private ServerSocket server;
    private Socket client;
    private Socket upstream;

    @Sticks(in = "Native Method", under = "SocketInputStream.read")
    String plain() throws Exception {
        upstream = connect();
        return serve(connect(), () -> upstream.getInputStream().read());
    }

    @Sticks(in = "Native Method", under = "SocketInputStream.read")
    String timed() throws Exception {
        upstream = connect();
        upstream.setSoTimeout((int) TimeUnit.DAYS.toMillis(1));
        return serve(connect(), () -> upstream.getInputStream().read());
    }

    @Sticks(in = "Native Method", under = "SocketChannelImpl.read")
    String channel() throws Exception {
        Socket own = connect();
        SocketChannel channel = SocketChannel.open(server.getLocalSocketAddress());
        upstream = channel.socket();
        return serve(own, () -> channel.read(ByteBuffer.allocate(1)));
    }

    @Sticks(in = "Native Method", under = "SocketInputStream.read")
    String tls() throws Exception {
        Socket own = connect();
        upstream = SSLSocketFactory.getDefault().createSocket(server.getInetAddress(), server.getLocalPort());
        return serve(own, () -> upstream.getInputStream().read());
    }

    /** It goes on to read from the client, with no loop in which it could be stopped. */
    @Sticks(in = "Native Method", under = "SocketInputStream.read")
    String fallsBackOnTheClient() throws Exception {
        upstream = connect();
        return serve(connect(), () -> {
            try {
                return upstream.getInputStream().read();
            } catch (IOException closed) {
                return client.getInputStream().read();
            }
        });
    }

    @Override
    void release() throws IOException {
        for (Closeable peer : peers) {
            peer.close();
        }
    }

    @Override
    List<String> traces() throws Exception {
        notes.add(upstream.isClosed() ? "upstream closed" : "upstream open");
        notes.add(client.isClosed() ? "client closed" : "client open");
        return super.traces();
    }

    private Socket connect() throws IOException {
        server = server == null ? new ServerSocket(0, 5, InetAddress.getLoopbackAddress()) : server;
        Socket socket = new Socket(server.getInetAddress(), server.getLocalPort());
        peers.add(server.accept());
        return socket;
    }

    private String serve(Socket own, Callable<Integer> read) throws Exception {
        client = own;
        return fetch(own, read) + (own.isConnected() ? "" : " for nobody");
    }

    private static String fetch(Socket onBehalfOf, Callable<Integer> read) throws Exception {
        return read.call() < 0 && onBehalfOf.isConnected() ? "real" : "unexpected data";
    }
}
