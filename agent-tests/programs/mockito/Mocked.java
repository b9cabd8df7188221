package programs.mockito;

import static org.mockito.Mockito.CALLS_REAL_METHODS;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.mockStatic;
import static org.mockito.Mockito.mockingDetails;
import static org.mockito.Mockito.spy;

import earlyret.EarlyReturn;
import earlyret.FakeClock;
import earlyret.Stub;
import earlyret.Stubbing;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import org.mockito.MockedStatic;
import org.mockito.Mockito;
import org.mockito.stubbing.Answer;
import programs.support.Probes;

/** Rules and Mockito's inline mocks on the same methods. The arguments name the cases, in order. */
@SuppressWarnings("try")
public final class Mocked {
    private static final Answer<Object> MOCKED = invocation -> "mock";

    private Mocked() {}

    public static void main(String[] probes) {
        Probes.run(Mocked.class, probes);
    }

    // Mockito changes a class only once, so each order of events needs a class of its own.
    public static final class RuledFirst {
        public String name() { return "real"; }
    }

    public static final class MockedFirst {
        public String name() { return "real"; }
    }

    public static class Spied {
        public String name() { return "real"; }
        public String twice() { return name() + name(); }
        public int down(int depth) { return depth == 0 ? 0 : 1 + down(depth - 1); }
        public String fail() { throw new IllegalStateException("real"); }
    }

    public static final class SpiedChild extends Spied {
        @Override
        public String name() { return "child of " + super.name(); }
    }

    public static final class StaticRuledFirst {
        public static String name() { return "real"; }
    }

    public static final class StaticMockedFirst {
        public static String name() { return "real"; }
        public static int sum(int a, int b, int c, int d, int e) { return a + b + c + d + e; }
    }

    public static final class Lined {
        static int line;

        public int total(int price) {
            line = new Throwable().getStackTrace()[0].getLineNumber();
            int tax = price / 10;
            return price + tax + Math.abs(0);
        }
    }

    public static final class Timed {
        public long now() { return System.currentTimeMillis(); }
    }

    public interface Named {
        String name();

        default String title() { return "real"; }
    }

    private static Stub force(Class<?> owner, String rest) {
        return EarlyReturn.force(owner.getName() + "." + rest);
    }

    /** The results of so many calls, then the stub's counts. It closes the stub. */
    static List<Object> calls(Stub stub, int times, Callable<?> call) {
        List<Object> seen = new ArrayList<>(Probes.repeat(times, call));
        stub.close();
        seen.add(stub.fired() + " of " + stub.calls());
        return seen;
    }

    static Object ruleThenMock() {
        Stub stub = force(RuledFirst.class, "name = \"x\" every 2");
        RuledFirst mock = mock(RuledFirst.class, MOCKED);
        return Arrays.asList(calls(stub, 4, mock::name), mock.name(), mockingDetails(mock).getInvocations().size());
    }

    static Object mockThenRule() {
        MockedFirst mock = mock(MockedFirst.class, MOCKED);
        Stub stub = force(MockedFirst.class, "name = \"x\" every 2");
        return Arrays.asList(calls(stub, 4, mock::name), mock.name(), mockingDetails(mock).getInvocations().size());
    }

    static Object plainInstance() {
        mock(MockedFirst.class);
        return calls(force(MockedFirst.class, "name = \"x\" every 2"), 4, new MockedFirst()::name);
    }

    static Object ruleThenSpy() {
        Stub stub = force(Spied.class, "name = \"x\" every 2");
        Spied spy = spy(new Spied());
        return Arrays.asList(calls(stub, 4, spy::name), mockingDetails(spy).getInvocations().size());
    }

    static Object spyThenRule() {
        Spied spy = spy(new Spied());
        return calls(force(Spied.class, "name = \"x\" every 2"), 2, spy::twice);
    }

    static Object spyOfSubclass() {
        Spied spy = spy(new SpiedChild());
        return calls(force(Spied.class, "name = \"x\" every 2"), 2, spy::name);
    }

    static Object recursionInSpy() {
        Spied spy = spy(new Spied());
        return calls(force(Spied.class, "down = continue"), 1, () -> spy.down(3));
    }

    static Object exitsOfSpy() {
        Spied spy = spy(new Spied());
        return Arrays.asList(calls(force(Spied.class, "name = result + \"!\" on return"), 1, spy::name),
                calls(force(Spied.class, "fail = \"x\" on throw every 2"), 2, spy::fail));
    }

    static Object resultOfMock() {
        MockedFirst mock = mock(MockedFirst.class, MOCKED);
        return calls(force(MockedFirst.class, "name = result + \"!\" on return"), 1, mock::name);
    }

    static Object withinSpy() {
        new Lined().total(0);
        Stub first = force(Lined.class, "total = continue at line " + Lined.line);
        Stub last = force(Lined.class, "total = tax at line " + (Lined.line + 2));
        Lined spy = spy(new Lined());
        return Arrays.asList(calls(last, 1, () -> spy.total(50)), calls(first, 0, null),
                calls(EarlyReturn.force("java.lang.Math.abs(int) = 1 in " + Lined.class.getName() + ".total"), 1,
                        () -> spy.total(50)));
    }

    static Object ruleThenStatic() {
        Stub stub = force(StaticRuledFirst.class, "name = \"x\" every 2");
        try (MockedStatic<?> mocked = mockStatic(StaticRuledFirst.class, MOCKED)) {
            return Arrays.asList(calls(stub, 4, StaticRuledFirst::name), StaticRuledFirst.name());
        }
    }

    static Object staticThenRule() {
        MockedStatic<?> mocked = mockStatic(StaticMockedFirst.class, MOCKED);
        Stub stub = force(StaticMockedFirst.class, "name = \"x\" every 2");
        Object whileMocked = Probes.repeat(2, StaticMockedFirst::name);
        mocked.close();
        return Arrays.asList(whileMocked, calls(stub, 2, StaticMockedFirst::name));
    }

    static Object realStatic() {
        try (MockedStatic<?> mocked = mockStatic(StaticMockedFirst.class, CALLS_REAL_METHODS)) {
            Stub stub = force(StaticMockedFirst.class, "sum = 0 every 2");
            return calls(stub, 4, () -> StaticMockedFirst.sum(1, 1, 1, 1, 1));
        }
    }

    static Object mockedInterface() {
        Named mock = mock(Named.class, MOCKED);
        Named real = mock(Named.class, CALLS_REAL_METHODS);
        return Arrays.asList(calls(force(Named.class, "name = \"x\" every 2"), 2, mock::name),
                calls(force(Named.class, "title = \"x\" every 2"), 2, real::title));
    }

    private static Stubbing onName() {
        return EarlyReturn.on(Spied.class, "name");
    }

    static Object stubReturns() {
        Spied mock = mock(Spied.class, MOCKED);
        return Arrays.asList(calls(onName().times(2).returns("a", "b"), 3, mock::name).subList(0, 3),
                mockingDetails(mock).getInvocations().size());
    }

    static Object stubProceeds() {
        Spied spy = spy(new Spied());
        Stub stub = onName().answers(call -> call.proceed() + "!");
        Object ofMock = mock(Spied.class, MOCKED).name();
        return Arrays.asList(ofMock, calls(stub, 2, spy::name), mockingDetails(spy).getInvocations().size());
    }

    static Object stubWatches() {
        Stub stub = EarlyReturn.on(StaticRuledFirst.class, "name").watches();
        try (MockedStatic<?> mocked = mockStatic(StaticRuledFirst.class, CALLS_REAL_METHODS)) {
            StaticRuledFirst.name();
        }
        try (MockedStatic<?> mocked = mockStatic(StaticRuledFirst.class, MOCKED)) {
            StaticRuledFirst.name();
        }
        List<Object> results = new ArrayList<>();
        stub.recorded().forEach(call -> results.add(call.result()));
        return Arrays.asList(results, calls(stub, 1, StaticRuledFirst::name));
    }

    static Object clockOfSpy() {
        try (FakeClock clock = FakeClock.at(Instant.ofEpochMilli(7))) {
            Timed spy = spy(new Timed());
            return Arrays.asList(calls(force(Timed.class, "now = 0 every 2"), 2, spy::now), spy.now());
        }
    }

    static Object afterMockitoClears() {
        MockedFirst old = mock(MockedFirst.class, MOCKED);
        Stub stub = force(MockedFirst.class, "name = \"x\" every 2");
        Mockito.clearAllCaches();
        Object cleared = Probes.repeat(2, old::name);
        return Arrays.asList(cleared, calls(stub, 2, mock(MockedFirst.class, MOCKED)::name));
    }
}
