package programs.stubs;

import static earlyret.EarlyReturn.on;
import static programs.stubs.Steps.show;
import static programs.stubs.Steps.under;

import earlyret.Stub;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import programs.support.IsolatingLoader;

/** Classes that a stub must leave alone: the jar's own, and another loader's copy of the one that was given. */
public final class Bystanders {
    private Bystanders() {}

    public static final class Twin implements AutoCloseable {
        public static Twin make() {
            return null;
        }

        @Override
        public void close() {}
    }

    public static void main(String[] arguments) throws Exception {
        Stub answering = on(Shop.class, "open").answers(call -> false);
        Stub watching = on(Shop.class, "factorial").watches();
        Stub[] stubs = {
            on(BooleanSupplier.class, "getAsBoolean").onThisThread().returns(false),
            on(Function.class, "apply").onThisThread().when("false").returns(true),
            on(BiFunction.class, "apply").onThisThread().when("false").returns(true),
            on(BiConsumer.class, "accept").onThisThread().when("false").returns()};
        boolean isOpen = Shop.open();
        Shop.factorial(0);
        long calls = 0;
        for (Stub stub : stubs) {
            calls += stub.calls();
        }
        for (Stub stub : stubs) {
            stub.close();
        }
        show("interfaces", isOpen, watching.recorded().size(), calls);
        watching.close();

        Stub closing = on(AutoCloseable.class, "close").onThisThread().returns();
        answering.close();
        closing.close();
        show("closed", Shop.open());

        Class<?> other = new IsolatingLoader().loadClass(Twin.class.getName());
        Twin own = new Twin();
        under("one loader", on(Twin.class, "make").returns(own),
                () -> Twin.make() == own, () -> other.getMethod("make").invoke(null));
    }
}
