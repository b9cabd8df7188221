package programs;

import java.util.Collections;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Pattern;

/**
 * One thread, {@code worker}, that gets stuck on request. {@code regex}, {@code spin} and {@code callSpin} answer once
 * it is stuck; {@code outcome} answers with what the call returned and what it left behind.
 */
public final class StuckWorker {
    public static final int REGEX_FRAMES = 1000;

    private final BlockingQueue<String> jobs = new LinkedBlockingQueue<>();
    private final BlockingQueue<String> outcomes = new LinkedBlockingQueue<>();
    private final ReentrantLock lock = new ReentrantLock();
    private volatile long turns;
    private int noise;

    private StuckWorker() {}

    public static void main(String[] args) {
        StuckWorker program = new StuckWorker();
        Thread worker = Commands.start("worker", program::work);
        Commands.serve(command -> command.equals("outcome") ? program.outcomes.take() : program.stick(worker, command));
    }

    private String stick(Thread worker, String job) throws InterruptedException {
        long turnsBefore = turns;
        jobs.add(job);
        while (job.equals("regex") ? worker.getStackTrace().length < REGEX_FRAMES : turns == turnsBefore) {
            Thread.sleep(1);
        }
        return "stuck";
    }

    private void work() {
        try {
            while (true) {
                Object value = run(jobs.take());
                outcomes.add(value + ", locked " + lock.isLocked() + ", interrupted " + Thread.interrupted());
            }
        } catch (InterruptedException stray) {
            throw new AssertionError("an interrupt reached the idle worker", stray);
        }
    }

    private Object run(String job) {
        if (job.equals("regex")) {
            return Pattern.matches("(a|aa)+\\1b", String.join("", Collections.nCopies(190, "a")));
        }
        return job.equals("spin") ? spin() : callSpin();
    }

    private int callSpin() {
        return -spin();
    }

    // The inner loop puts a backward branch where the lock is held, as well as the one where it is not.
    private int spin() {
        while (true) {
            lock.lock();
            try {
                for (int i = 0; i < 3; i++) {
                    noise = noise * 31 + i;
                }
                turns++;
            } finally {
                lock.unlock();
            }
        }
    }
}
