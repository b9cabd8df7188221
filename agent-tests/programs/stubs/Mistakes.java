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
import java.util.concurrent.Callable;

/** What each mistake with a stub leads to. */
public final class Mistakes {
    private static final Callable<Object> PRICE = () -> Shop.price(1);

    private Mistakes() {}

    public static void main(String[] arguments) {
        refused();
        failing();
        show("afterwards", Shop.price(1));
    }

    private static Stubbing price() {
        return on(Shop.class, "price", int.class);
    }

    private static void refused() {
        show("wrong type", attempt(() -> price().returns("seven")));
        show("wrong later value", attempt(() -> price().returns(1, 5_000_000_000L)));
        show("null for int", attempt(() -> price().returns(null)));
        show("no value", attempt(() -> price().returns()));
        show("value for void", attempt(() -> on(Shop.class, "audit").returns(1)));
        show("wrong inside", attempt(() -> on(Shop.class, "find").returns("a")));
        show("before any caller", attempt(() -> on("new programs.stubs.Shop").in("absent.**").returns("a")));
        show("no caller", attempt(() -> price().in("programs.stubs.Absent").returns(1)));
        show("misspelt", attempt(() -> on(Shop.class, "prise").returns(1)));
        show("name is text", attempt(() -> on(Shop.class, "open times 1").returns(false)));
        show("condition is text", attempt(() -> price().when("arg0 == 1 times 1").returns(1)));
        show("bad condition", attempt(() -> price().when("arg1 == 1").returns(1)));
        show("at an exit", attempt(() -> on("programs.stubs.Shop.open on return").returns(false)));
        show("static instance", attempt(() -> price().onInstance(new Shop("a")).returns(1)));
        show("other instance", attempt(() -> on(Shop.class, "greet").onInstance("a").returns("b")));
        show("native", attempt(() -> on(Runtime.class, "availableProcessors").returns(1)));
        show("caller-sensitive", attempt(() -> on(Class.class, "forName", String.class).watches()));
        show("array", attempt(() -> on(int[].class, "clone")));
        show("two callers", attempt(() -> price().in("a.**").in("b.**")));
        show("never", attempt(() -> price().times(0)));
        show("too many", attempt(() -> price().returns(1, new Object[1000])));
        Stub text = force("programs.stubs.Shop.open = false");
        under("text records nothing", text, text::recorded);
        Stub closed = price().watches();
        closed.close();
        show("closed", attempt(closed::recorded));
    }

    private static void failing() {
        under("undeclared", price().throwing(new IOException("surprise")), PRICE);
        Stub wrong = price().answers(call -> "seven");
        under("wrong answer", wrong, PRICE, wrong::fired, () -> wrong.error().get());
        Shop.visits = 0;
        Stub late = price().answers(call -> call.proceed() == null ? 1 : null);
        under("wrong after proceed", late, PRICE, () -> Shop.visits, () -> late.error().get());
        show("unread error", attempt(() -> {
            try (Stub unread = price().answers(call -> 0.5)) {
                return Shop.price(1) + unread.fired();
            }
        }));
        show("unread condition", attempt(() -> {
            try (Stub unread = price().when("1 / arg0 == 1").returns(7)) {
                return Shop.price(0) + unread.fired();
            }
        }));
        under("too few to proceed", price().answers(call -> call.proceed(1, 2)), PRICE);
        under("unfit to proceed", on(Shop.class, "greet").answers(call -> call.proceed(1)),
                () -> new Shop("").greet(""));
        under("cannot proceed", on(Class.class, "forName", String.class).onThisThread().times(1).answers(Call::proceed),
                Shop.Clerk::load);
    }
}
