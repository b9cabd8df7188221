package programs.stubs;

import static earlyret.EarlyReturn.on;
import static earlyret.EarlyReturn.onMethod;
import static programs.stubs.Steps.attempt;
import static programs.stubs.Steps.show;

import earlyret.SampleCall;
import earlyret.Stub;
import earlyret.Stubbing;
import java.util.function.IntSupplier;

/** The method that each lambda and each class names. */
public final class Names {
    private Names() {}

    public static void main(String[] arguments) {
        Shop shop = new Shop("a");
        Shop.Stall stall = null;
        named("static", () -> Shop.price(Shop.open() ? Shop.factorial(1) : 0));
        named("overload", () -> Shop.price("a" + shop));
        named("reference", Shop::open);
        named("bound reference", shop::reveal);
        named("chain", () -> new Shop("b").greet(null).isEmpty());
        named("inherited", () -> stall.greet(null));
        named("inherited reference", new Shop.Stall()::reveal);
        named("unboxed", () -> {
            long found = Shop.find().get();
        });
        named("inherited static", () -> Shop.Stall.open());
        named("private", () -> Inner.hidden(shop::reveal));
        named("arrays", () -> Shop.tags(new String[] {"a"}));
        named("anonymous", new SampleCall() {
            @Override
            public void call() throws Exception {
                Shop.audit();
            }
        });
        show("constructor", target(onMethod(() -> new Shop("")).in("programs.stubs.Shop.Clerk")));
        named("no call", () -> Shop.visits++);
        named("two calls", () -> {
            Shop.open();
            Shop.audit();
        });
        named("of Object", () -> new Object().hashCode());
        show("without parameters", target(on(Inner.class, "size")), target(on(Shop.class, "same")));
        show("never run", Shop.visits);
    }

    private static void named(String label, SampleCall sample) {
        show(label, attempt(() -> target(onMethod(sample))));
    }

    private static String target(Stubbing stubbing) {
        try (Stub stub = stubbing.watches()) {
            return stub.toString().replace("programs.stubs.", "");
        }
    }

    static final class Inner {
        private static int hidden(IntSupplier supplier) {
            return supplier.getAsInt();
        }

        int size() {
            return 0;
        }

        int size(int scale) {
            return scale;
        }
    }
}
