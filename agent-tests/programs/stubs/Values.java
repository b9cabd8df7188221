package programs.stubs;

import static earlyret.EarlyReturn.force;
import static earlyret.EarlyReturn.on;
import static programs.stubs.Steps.attempt;
import static programs.stubs.Steps.show;
import static programs.stubs.Steps.under;

import earlyret.Answer;
import earlyret.Stub;
import earlyret.Stubbing;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import programs.support.Threads;

/** Stubs that return and throw, which calls they take, and in what order. */
public final class Values {
    private static final Callable<Object> PRICE = () -> Shop.price(1);

    private Values() {}

    public static void main(String[] arguments) throws Exception {
        values();
        choices();
        order();
        release();
    }

    private static Stubbing price() {
        return on(Shop.class, "price", int.class);
    }

    private static void values() throws Exception {
        under("in turn", price().returns(1, (byte) 2, 3), PRICE, PRICE, PRICE, PRICE);
        under("every overload", on(Shop.class, "price").returns(7, 8), PRICE, () -> Shop.price(""));
        Callable<Object> tags = () -> Shop.tags(new String[0]);
        under("arrays", on(Shop.class, "tags").returns(new String[] {"a"}, (Object) null), tags, tags);
        under("wrapped", on(Shop.class, "find").returns(7, Optional.of(8L), null), Shop::find, Shop::find, Shop::find);
        under("future", on(Shop.class, "later").returns("soon"), () -> Shop.later().join());
        Callable<Object> audit = () -> {
            Shop.audit();
            return "done";
        };
        under("void", on(Shop.class, "audit").returns(), audit);
        IOException first = new IOException("first");
        under("throwing", on(Shop.class, "audit").throwing(first, new IllegalStateException()),
                () -> attempt(audit) == first, audit, audit);
        under("past its handler", on(Shop.class, "guarded").throwing(new IllegalStateException()), Shop::guarded);
        under("private", on(Shop.class, "secret").returns(7), new Shop("a")::reveal);
        Object[] later = IntStream.range(1, 1000).mapToObj(Long::valueOf).toArray();
        under("a thousand", on(Shop.class, "find").returns(0, later),
                () -> Threads.sumOver(4, () -> IntStream.range(0, 251).map(it -> Shop.find().get().intValue()).sum()));
    }

    private static void choices() {
        under("when", price().when("arg0 > 1").when("item < 3 || item == 0").returns(7),
                () -> Shop.price(0), () -> Shop.price(2), () -> Shop.price(3));
        under("times", price().times(2).returns(7), PRICE, PRICE, PRICE);
        under("clauses", on("programs.stubs.Shop.price(int) every 2").returns(7), PRICE, PRICE, PRICE);
        under("this thread", price().onThisThread().returns(7), PRICE, () -> Threads.callOn("other", PRICE));
        Shop chosen = new Shop.Outlet();
        Stub onOne = on(Shop.class, "greet").onInstance(chosen).returns("hi");
        String others = new Shop.Outlet().greet("x") + new Shop("a").greet("y");
        under("instance", onOne,
                () -> others, () -> onOne.whyNeverFired().get(), () -> chosen.greet("z"), onOne::calls);
        under("constructor", on("new programs.stubs.Shop").in("programs.stubs.Shop.Clerk").returns(chosen),
                () -> Shop.Clerk.found("a") == chosen, () -> new Shop("b"));
        under("native", on(Runtime.class, "availableProcessors").in("programs.stubs.**").returns(640),
                Shop.Clerk::cores);
        Stubbing reused = price();
        reused.times(1).when("false");
        under("reused", reused.returns(7), PRICE, PRICE);
    }

    private static void order() {
        Stub olderText = force("programs.stubs.Shop.price(int) = 1");
        Stub outer = price().returns(2);
        Stub inner = price().times(1).returns(3);
        Stub newerText = force("programs.stubs.Shop.price(int) = 4");
        under("newest first", outer, PRICE, PRICE);
        Stub hidden = price().returns(5);
        under("under a newer", price().returns(6), PRICE, () -> hidden.whyNeverFired().get());
        hidden.close();
        show("shadowed", olderText.whyNeverFired().get(), outer.calls(), outer.fired(), inner.fired());
        under("then text", olderText, PRICE);
        inner.close();
        under("then newer text", newerText, PRICE);
        show("real", Shop.price(1));
    }

    private static void release() {
        Shop shop = new Shop("own");
        String value = new String("value");
        String argument = new String("argument");
        Stub returning = on(Shop.class, "greet").onInstance(shop).returns(value);
        Stub answering = on(Shop.class, "greet").answers(capturing(value));
        shop.greet(argument);
        answering.close();
        shop.greet(argument);
        returning.close();
        WeakReference<?>[] all = {new WeakReference<>(shop), new WeakReference<>(value), new WeakReference<>(argument)};
        shop = null;
        value = null;
        argument = null;
        for (WeakReference<?> reference : all) {
            Threads.await(() -> {
                System.gc();
                return reference.get() == null;
            });
        }
        show("released", returning.fired(), answering.fired());
    }

    private static Answer capturing(String value) {
        return call -> call.proceed() + value;
    }
}
