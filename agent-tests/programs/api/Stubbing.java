package programs.api;

import static programs.api.Shown.attempt;
import static programs.api.Shown.show;

import earlyret.EarlyReturn;
import earlyret.Stub;
import java.io.File;
import java.lang.ref.WeakReference;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.FutureTask;

/** Uses {@link EarlyReturn#force} in each way that works. */
public final class Stubbing {
    private static final String ACCOUNT = "programs.api.Account.";
    private static boolean lazyInitialised;

    static final class Lazy {
        static {
            lazyInitialised = true;
        }

        static int value() {
            return 1;
        }
    }

    private Stubbing() {}

    public static void main(String[] arguments) throws Exception {
        around("static", EarlyReturn.force(ACCOUNT + "enabled = false"), Account::enabled);
        around("private", EarlyReturn.force(ACCOUNT + "secret = 5000000000"), new Account()::balance);
        around("final", EarlyReturn.force(ACCOUNT + "owner = \"\u00e9\ud83d\ude00\""),
                () -> new Account().owner(1).equals("\u00e9\ud83d\ude00"));
        around("JDK", EarlyReturn.force("java.io.File.getUsableSpace = 7"), new File("absent")::getUsableSpace);
        around("throw", EarlyReturn.force(ACCOUNT + "enabled = throw new java.lang.IllegalStateException(\"no\")"),
                Account::enabled);
        around("boxed", EarlyReturn.force(ACCOUNT + "limit", 7), () -> Account.limit(1));
        around("widened", EarlyReturn.force(ACCOUNT + "secret", 7), new Account()::balance);
        around("null", EarlyReturn.force(ACCOUNT + "owner", null), () -> new Account().owner(1));
        liveObject();
        lastFiring();
        sequence();
        neverFired();
        lazyClass();
        thisThreadOnly();
    }

    /** Shows the result under the stub, the result after it, and the stub's final counts. */
    private static void around(String label, Stub stub, Callable<?> call) {
        Object forced = attempt(call);
        stub.close();
        show(label, forced, attempt(call), stub.calls(), stub.fired());
    }

    /** The call that spends a rule races with the thread that disarms it. */
    private static void lastFiring() {
        int forced = 0;
        for (int i = 0; i < 50; i++) {
            try (Stub stub = EarlyReturn.force(ACCOUNT + "owner delay 1ms times 1", "last")) {
                forced += "last".equals(new Account().owner(1)) ? (int) stub.fired() : 0;
            }
        }
        show("last firing", forced);
    }

    private static void liveObject() throws InterruptedException {
        Account account = new Account();
        WeakReference<Object> value;
        try (Stub stub = forceOwner(new StringBuilder("live"))) {
            System.gc();
            value = new WeakReference<>(account.owner(42));
            show("live object", value.get(), account.owner(42) == value.get(), account.owner(1), stub.fired());
        }
        for (int tries = 0; tries < 100 && value.get() != null; tries++) {
            System.gc();
            Thread.sleep(20);
        }
        show("collected after close", value.get() == null);
    }

    private static Stub forceOwner(Object owner) {
        return EarlyReturn.force(ACCOUNT + "owner(long) when arg0 == 42", owner);
    }

    private static void sequence() {
        try (Stub first = EarlyReturn.force(ACCOUNT + "limit = 10 times 1");
                Stub second = EarlyReturn.force(ACCOUNT + "limit = 20 times 2")) {
            show("sequence", Account.limit(1), Account.limit(1), Account.limit(1), Account.limit(1), first.fired(),
                    second.fired());
        }
        Stub closedTwice = EarlyReturn.force(ACCOUNT + "limit = 10");
        closedTwice.close();
        Stub other = EarlyReturn.force(ACCOUNT + "limit = 20");
        closedTwice.close();
        around("closed twice", other, () -> Account.limit(1));
    }

    private static void neverFired() {
        try (Stub stub = EarlyReturn.force(ACCOUNT + "limit = 7 when arg0 == 2")) {
            show("uncalled", stub.whyNeverFired().orElse("").contains("never called"));
            Account.limit(1);
            show("unmatched", stub.whyNeverFired().orElse("").contains("condition"), stub.calls(), stub.fired());
            Account.limit(2);
            show("fired", stub.whyNeverFired().isPresent(), stub.calls(), stub.fired());
        }
    }

    private static void lazyClass() {
        Stub stub = EarlyReturn.force("programs.api.Stubbing$Lazy.value = 7");
        show("initialised by force", lazyInitialised);
        around("lazy", stub, Lazy::value);
    }

    /** Two threads hold a stub each on one method at the same time, and this one holds none. */
    private static void thisThreadOnly() throws Exception {
        CyclicBarrier together = new CyclicBarrier(3);
        FutureTask<String> byRule = callWhileStubbed(together,
                () -> EarlyReturn.forceOnThisThread(ACCOUNT + "limit = 10"));
        FutureTask<String> byValue = callWhileStubbed(together,
                () -> EarlyReturn.forceOnThisThread(ACCOUNT + "limit", 20));
        together.await();
        int unstubbed = Account.limit(1);
        together.await();
        show("this thread only", byRule.get(), byValue.get(), unstubbed);
    }

    private static FutureTask<String> callWhileStubbed(CyclicBarrier together, Callable<Stub> stubbing) {
        FutureTask<String> task = new FutureTask<>(() -> {
            try (Stub stub = stubbing.call()) {
                together.await();
                int result = Account.limit(1);
                together.await();
                return result + "/" + stub.fired();
            }
        });
        // Equal names: it is the thread itself that counts.
        new Thread(task, Thread.currentThread().getName()).start();
        return task;
    }
}
