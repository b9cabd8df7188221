package programs.live;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Gets named threads stuck on request. {@code enter THREAD Busy.spin} answers once the call is stuck,
 * {@code release THREAD} lets it end by itself, and {@code outcome THREAD} tells how it ended and what it left behind.
 */
public final class Pool {
    private final Map<String, Worker> workers = new HashMap<>();
    private final Map<String, Trap> traps = new HashMap<>();

    public static void main(String[] arguments) throws Exception {
        Conversation.hold(new Pool()::answer);
    }

    /** Returns the thread, once it is stuck in a call such as "Busy.spin". */
    public Thread enter(String thread, String call) throws ReflectiveOperationException, InterruptedException {
        String[] classAndMethod = call.split("\\.");
        Trap trap = Stream.of(new Blocked(), new Busy(), new Guarded(), new Hopeless(),
                        new Incident(), new Reading(), new Typed())
                .filter(each -> each.getClass().getSimpleName().equals(classAndMethod[0])).findAny().get();
        traps.put(thread, trap);
        Worker worker = workers.computeIfAbsent(thread, Worker::new);
        worker.enter(trap, classAndMethod[1]);
        return worker.thread;
    }

    public String release(String thread) throws Exception {
        traps.get(thread).release();
        return outcome(thread);
    }

    public String outcome(String thread) throws Exception {
        return workers.get(thread).outcome() + " " + traps.get(thread).traces();
    }

    private String answer(String[] words) throws Exception {
        switch (words[0]) {
            case "enter":
                enter(words[1], words[2]);
                return "stuck " + words[1];
            case "release":
                return release(words[1]);
            case "outcome":
                return outcome(words[1]);
            case "await-value":
                Incident.VALUE_GATE.arriveAndAwaitAdvance();
                return "waiting";
            case "open-gate":
                Incident.VALUE_GATE.arriveAndAwaitAdvance();
                return "open";
            default:
                throw new IllegalArgumentException(words[0]);
        }
    }
}
