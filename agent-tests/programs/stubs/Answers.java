package programs.stubs;

import static earlyret.EarlyReturn.force;
import static earlyret.EarlyReturn.on;
import static programs.stubs.Steps.attempt;
import static programs.stubs.Steps.show;
import static programs.stubs.Steps.under;

import earlyret.Call;
import earlyret.Stub;
import earlyret.Stubbing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import programs.support.Threads;

/** Stubs that answer and watch, and what they record. */
public final class Answers {
    private static final String CLERK = "programs.stubs.Shop.Clerk";
    private static final Callable<Object> PRICE = () -> Shop.price(1);

    private Answers() {}

    public static void main(String[] arguments) throws Exception {
        answers();
        closedInADelay();
        shapes();
        overrides();
        callSites();
        watching();
        recording();
        exits();
    }

    private static Stubbing price() {
        return on(Shop.class, "price", int.class);
    }

    private static void answers() {
        under("proceed", price().answers(call -> (Integer) call.proceed() + 1), PRICE);
        under("twice", price().answers(call -> (Integer) call.proceed(5) + (Integer) call.proceed()), PRICE);
        under("narrower box", on(Shop.class, "price", String.class).answers(call -> 7), () -> Shop.price(""));
        under("checked", price().answers(call -> {
            throw new IOException("from the answer");
        }), PRICE);
        under("past its handler", on(Shop.class, "guarded").answers(call -> {
            throw new IllegalStateException();
        }), Shop::guarded);
        Stub open = on(Shop.class, "open").returns(false);
        under("own stub off", price().answers(call -> Shop.open() ? -1 : Shop.price(2) * 2), PRICE, PRICE);
        open.close();
        Stub older = price().returns(7);
        under("older stub inside", price().answers(call -> Shop.price(0) * 1000 + (Integer) call.proceed()), PRICE);
        show("older counts", older.calls(), older.fired());
        older.close();
        under("recursion", on(Shop.class, "factorial").answers(call -> (Integer) call.proceed() + 1),
                () -> Shop.factorial(2));
        under("elsewhere", price().answers(call -> Threads.callOn("other", () -> proceed(call))), PRICE);
    }

    private static void closedInADelay() throws Exception {
        Stub slow = on("programs.stubs.Shop.price(int) delay 1h").answers(call -> -1);
        CompletableFuture<Object> result = CompletableFuture.supplyAsync(() -> attempt(PRICE));
        while (slow.fired() == 0) {
            Thread.sleep(1);
        }
        slow.close();
        show("closed in a delay", result.get());
    }

    private static Object proceed(Call call) {
        try {
            return call.proceed();
        } catch (Throwable thrown) {
            throw new IllegalStateException(thrown);
        }
    }

    private static void shapes() {
        under("primitives", on(Shop.class, "same").answers(call -> call.proceed(call.args())),
                () -> Shop.same((byte) -1), () -> Shop.same((short) -2), () -> Shop.same('\uffff'),
                () -> Shop.same(true), () -> Shop.same(Long.MIN_VALUE), () -> Shop.same(-0.5f), () -> Shop.same(-0.25));
        under("few", on(Shop.class, "few").answers(call -> call.proceed(2, 'y', call.arg(0))),
                () -> Shop.few(1, 'x', null));
        Stub many = on(Shop.class, "many").answers(call -> call.proceed(false, 2, 3, 'y', 5, 6, 7, 8, null));
        under("many", many, () -> new Shop("a").many(true, (byte) -1, (short) -2, 'x', -3, -4, -5, -6, "z"),
                () -> many.recorded().get(0).args(), () -> many.recorded().get(0).self());
        under("lone array", on(Shop.class, "tags").answers(call -> call.proceed((Object[]) new String[] {"b"})),
                () -> Shop.tags(null));
    }

    private static void overrides() {
        Stub greet = on(Shop.class, "greet").answers(call -> call.proceed() + "!");
        under("overrides", greet, () -> new Shop.Outlet().greet("a"), () -> new Shop.Stall().greet("b"), greet::fired);
        under("with super", on(Shop.class, "rate").answers(call -> (Double) call.proceed(2) * 10),
                new Shop.Outlet()::listRate, () -> new Shop.Outlet().rate(0), () -> new Shop.Stall().rate(0));
        under("super at its call", on(Shop.class, "rate").in("programs.stubs.Shop.Outlet").answers(Call::proceed),
                new Shop.Outlet()::listRate);
    }

    private static void callSites() {
        under("constructor", on("new programs.stubs.Shop").in(CLERK).answers(call -> call.proceed(call.arg(0) + "2")),
                () -> Shop.Clerk.found("a"));
        under("native", on(Runtime.class, "availableProcessors").in(CLERK).answers(call -> -(Integer) call.proceed()),
                () -> Shop.Clerk.cores() == -Runtime.getRuntime().availableProcessors());
        Stub atEntry = price().returns(7);
        under("then the entry", price().in(CLERK).answers(call -> (Integer) call.proceed() + 1),
                () -> Shop.Clerk.quote(1));
        atEntry.close();
        Stub loads = on(Class.class, "forName", String.class).in(CLERK).watches();
        under("caller-sensitive", loads, Shop.Clerk::load, loads::recorded);
    }

    private static void watching() {
        Stub factorial = on(Shop.class, "factorial").watches();
        under("order of entry", factorial, () -> Shop.factorial(2), factorial::recorded, factorial::calls);
        Stub audit = on(Shop.class, "audit").watches();
        under("thrown", audit, () -> {
            Shop.audit();
            return null;
        }, () -> audit.recorded().get(0).thrown(), () -> audit.recorded().get(0).result());

        Stub assigning = force("programs.stubs.Shop.price(int) = proceed do arg0 = 9 when arg0 == 2");
        Stub text = force("programs.stubs.Shop.price(int) = 3 when arg0 == 3");
        Stub older = price().when("arg0 == 4").answers(call -> 4);
        Stub first = price().watches();
        Stub second = price().watches();
        Shop.visits = 0;
        under("changes nothing", second, PRICE, () -> Shop.price(2), () -> Shop.price(3), () -> Shop.price(4),
                () -> Shop.visits, first::recorded, () -> second.recorded().size(), text::calls);
        for (Stub stub : new Stub[] {assigning, text, older, first}) {
            stub.close();
        }
    }

    private static void exits() {
        Stub outermost = force("programs.stubs.Shop.factorial = result + 100 on return outermost");
        under("outermost", on(Shop.class, "factorial").watches(), () -> Shop.factorial(2));
        outermost.close();
    }

    private static void recording() throws Exception {
        Stub limited = price().keeping(2).watches();
        under("keeping", limited, PRICE, () -> Shop.price(2), () -> Shop.price(3), limited::recorded, limited::fired);

        Stub busy = price().returns(1);
        int sum = Threads.sumOver(4, () -> {
            int own = 0;
            for (int call = 0; call < 2600; call++) {
                own += Shop.price(call);
            }
            return own;
        });
        List<Call> calls = busy.recorded();
        busy.close();
        show("bounded", sum, busy.fired(), calls.size(), calls.get(0).arg(0), calls.stream().allMatch(Call::hasEnded),
                calls.get(0).thread().getName().startsWith("worker"));

        CompletableFuture<Object> released = new CompletableFuture<>();
        Stub waiting = price().answers(call -> released.get());
        CompletableFuture<Object> result = CompletableFuture.supplyAsync(() -> attempt(PRICE));
        Threads.await(() -> !waiting.recorded().isEmpty());
        Call running = waiting.recorded().get(0);
        waiting.close();
        boolean isRefused = attempt(running::result) instanceof IllegalStateException;
        released.complete(7);
        show("closed meanwhile", isRefused, result.get(), running.result());

        List<String> list = new ArrayList<>();
        Stub adds = on(ArrayList.class, "add", Object.class).onThisThread().watches();
        list.add("a");
        int recorded = adds.recorded().size();
        adds.close();
        Stub locals = on(ThreadLocal.class, "get").onThisThread().watches();
        Object local = new ThreadLocal<>().get();
        locals.close();
        show("the JDK's", list, recorded, adds.fired(), local, locals.fired());
    }
}
