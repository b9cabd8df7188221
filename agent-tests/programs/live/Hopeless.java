package programs.live;

import static java.lang.Thread.State.BLOCKED;
import static java.lang.Thread.State.WAITING;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.Semaphore;

/** Calls that cannot be ended safely. Each returns "real" once released. */
final class Hopeless extends Trap {
    private static volatile Hopeless initialising;

    private final Semaphore letGo = new Semaphore(0);
    private volatile Socket peer;

    private static final class SlowToInitialise {
        static final String VALUE = initialising.spinUntilReleased() < 0 ? "" : "real";
    }

    @Sticks(in = "Hopeless.enterMonitor", state = BLOCKED)
    String monitorEntry() {
        holdBothElsewhere();
        return enterMonitor();
    }

    @Sticks(in = "ReentrantLock.lock", state = WAITING)
    String reentrantLock() {
        holdBothElsewhere();
        lock.lock();
        lock.unlock();
        return "real";
    }

    @Sticks(in = "SocketRead")
    String socketRead() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket client = new Socket(server.getInetAddress(), server.getLocalPort())) {
            peer = server.accept();
            return blockInSocketRead(client) < 0 ? "real" : "unexpected data";
        }
    }

    @Sticks
    String classInitialiser() {
        initialising = this;
        return SlowToInitialise.VALUE;
    }

    @Override
    void release() throws Exception {
        super.release();
        letGo.release();
        if (peer != null) {
            peer.close();
        }
    }

    private static int blockInSocketRead(Socket socket) throws IOException {
        return socket.getInputStream().read();
    }

    private String enterMonitor() {
        synchronized (monitor) {
            return "real";
        }
    }

    private void holdBothElsewhere() {
        Semaphore held = new Semaphore(0);
        new Thread(() -> {
            synchronized (monitor) {
                lock.lock();
                held.release();
                letGo.acquireUninterruptibly();
                lock.unlock();
            }
        }).start();
        held.acquireUninterruptibly();
    }
}
