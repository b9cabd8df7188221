package acme;

import static org.junit.jupiter.api.Assertions.assertEquals;

import earlyret.EarlyReturn;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

/** Passes only if the build gives the JVM the agent, and is left out of the other builds. */
class AgentTest {
    @Test
    void freesAThread() throws Exception {
        FutureTask<String> task = new FutureTask<>(new LinkedBlockingQueue<String>()::take);
        Thread worker = new Thread(task);
        worker.setDaemon(true);
        worker.start();
        while (worker.getState() != Thread.State.WAITING) {
            Thread.sleep(10);
        }
        EarlyReturn.unstick(worker, "java.util.concurrent.LinkedBlockingQueue.take = \"nothing\"");
        assertEquals("nothing", task.get());
    }
}
