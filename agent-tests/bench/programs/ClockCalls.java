package programs;

import java.util.Arrays;

/** Prints the time and, with an argument, the nanoseconds that a compiled call of the clock takes. */
public final class ClockCalls {
    private static final int BATCHES = 200;
    private static final int CALLS = 50_000;

    private static volatile long sink;

    private ClockCalls() {}

    public static void main(String[] args) {
        System.out.println(System.currentTimeMillis());
        if (args.length > 0) {
            double[] nanos = new double[BATCHES];
            for (int batch = 0; batch < BATCHES; batch++) {
                nanos[batch] = batch();
            }
            Arrays.sort(nanos);
            System.out.println(nanos[BATCHES / 2]);
        }
    }

    private static double batch() {
        long start = System.nanoTime();
        long sum = 0;
        for (int call = 0; call < CALLS; call++) {
            sum += System.currentTimeMillis();
        }
        sink = sum;
        return (System.nanoTime() - start) / (double) CALLS;
    }
}
