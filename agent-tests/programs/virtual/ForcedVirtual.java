package programs.virtual;

import earlyret.ForceEarlyReturn;
import java.util.concurrent.locks.LockSupport;
import programs.jvmti.Spinner;
import programs.support.Probes;
import programs.support.Threads;

/** {@link ForceEarlyReturn} on virtual threads. */
public final class ForcedVirtual {
    private ForcedVirtual() {}

    public static void main(String[] probes) {
        Probes.run(ForcedVirtual.class, probes);
    }

    static Object mounted() throws Exception {
        return new Spinner(Spinner::anInt, Thread.ofVirtual().factory())
                .force(thread -> ForceEarlyReturn.returnInt(thread, 7));
    }

    static Object unmounted() {
        Thread parked = Thread.ofVirtual().start(() -> {
            while (true) {
                LockSupport.park();
            }
        });
        Threads.await(() -> parked.getState() == Thread.State.WAITING);
        return Spinner.codeWhileSuspended(parked, ForceEarlyReturn::returnVoid);
    }
}
