package programs.stubs;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import programs.Commands;
import programs.Expect;

/**
 * {@code ManyTests STUBBED_CLASSES OTHER_CLASSES own|other} loads the classes, and then answers a number
 * of tests with their nanoseconds. A test stubs the next class, calls it on its own thread or another, closes the stub
 * and calls the real method.
 */
public final class ManyTests {
    private final Stubber stubber;
    private final Way way;
    private final List<Shop> shops = new ArrayList<>();
    /** Null where a test makes its own call. */
    private final ExecutorService otherThread;

    private ManyTests(String[] args) throws IOException, ReflectiveOperationException {
        stubber = Stubber.chosen();
        way = Way.chosen();
        ShopLoader loader = new ShopLoader();
        Thread.currentThread().setContextClassLoader(loader);
        int stubbed = Integer.parseInt(args[0]);
        while (shops.size() < stubbed) {
            shops.add(stubbed == 1 ? new ShopTemplate() : loader.instanceOfNewClass());
        }
        for (int left = Integer.parseInt(args[1]); left > 0; left--) {
            loader.instanceOfNewClass();
        }
        otherThread = args[2].equals("other") ? Executors.newSingleThreadExecutor() : null;
    }

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        ManyTests tests = new ManyTests(args);
        Commands.serve(count -> tests.nanosOf(Integer.parseInt(count)));
    }

    private long nanosOf(int tests) throws InterruptedException, ExecutionException {
        long start = System.nanoTime();
        for (int test = 0; test < tests; test++) {
            test(shops.get(test % shops.size()), test);
        }
        return System.nanoTime() - start;
    }

    private void test(Shop real, int id) throws InterruptedException, ExecutionException {
        Shop stubbed = stubber.open(way, real);
        int result =
                otherThread == null ? way.call(stubbed, id) : otherThread.submit(() -> way.call(stubbed, id)).get();
        Expect.equal("a stubbed call", result, way.expected(id));
        stubber.close();
        Expect.equal("a call afterwards", way.call(real, id), id + ShopTemplate.MARK_UP);
    }
}
