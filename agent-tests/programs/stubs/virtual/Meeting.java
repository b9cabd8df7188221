package programs.stubs.virtual;

import earlyret.EarlyReturn;
import earlyret.Stub;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** More virtual threads than carriers wait for each other in an answer, and then in the real method. */
public class Meeting {
    private static final int THREADS = 300;
    private static final CyclicBarrier ALL = new CyclicBarrier(THREADS);

    int meet(int guest) throws Exception {
        ALL.await();
        return guest;
    }

    public static void main(String[] arguments) throws Exception {
        Meeting inheriting = new Meeting() {};
        try (Stub answering = EarlyReturn.on(Meeting.class, "meet").answers(call -> {
            ALL.await();
            return (Integer) call.proceed() + 1;
        }); Stub watching = EarlyReturn.on(Meeting.class, "meet").watches();
                ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            List<Future<Integer>> results = new ArrayList<>();
            for (int guest = 0; guest < THREADS; guest++) {
                int own = guest;
                results.add(threads.submit(() -> inheriting.meet(own) - own));
            }
            int sum = 0;
            for (Future<Integer> result : results) {
                sum += result.get();
            }
            System.out.println(sum + " " + answering.fired() + " " + watching.recorded().size());
        }
    }
}
