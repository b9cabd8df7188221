package programs.overrides;

import static java.util.Arrays.asList;
import static programs.support.Probes.repeat;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import programs.support.Probes;

/** Calls through the JDK's proxies. Each method of the service is for one rule. */
public final class Proxies {
    private Proxies() {}

    public static void main(String[] probes) {
        Probes.run(Proxies.class, probes);
    }

    public interface Service {
        default String single() { return "real"; }
        default String nested() { return "real"; }
        default String limited() { return "real"; }
        default String mixed() { return "real"; }
        default String remote() { return "real"; }
        default String decorated() { return "real"; }
        default String retried() { return "real"; }
        default String chosen(int id) { return "real"; }
        default String owned() { return "real"; }
        default boolean isOwned() { return true; }
        default String intercepted() { return "real"; }
        default String returned() { return "real"; }
        default String returnedFrom() { return "real"; }
        default String thrown(String reason) { throw new IllegalStateException("real"); }
        default int down(int depth) { return depth == 0 ? 0 : 1 + down(depth - 1); }
        default int downAndBack(int depth) { return depth == 0 ? 0 : downAndBack(depth - 1); }
        default int around(Service self, int depth) { return depth == 0 ? 0 : 1 + self.around(self, depth - 1); }
        default String outer() { return inner() + inner(); }
        default String inner() { return "i"; }
    }

    public static final class Target implements Service {}

    static final class Decorator implements Service {
        @Override
        public String decorated() {
            return new Target().decorated();
        }
    }

    static final class Handler {
        static String singleOut(Service target) {
            return target.single();
        }
    }

    public interface Parser<T> {
        T parse(T text);
    }

    public static final class TextParser implements Parser<String> {
        @Override
        public String parse(String text) {
            return "real";
        }
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private static Object forward(Object target, Method method, Object[] arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    static Service before(Service target) {
        return proxy(Service.class, (proxy, method, arguments) -> forward(target, method, arguments));
    }

    private static Service service() {
        return before(new Target());
    }

    static Object single() {
        return repeat(4, service()::single);
    }

    static Object throughCoveredHandler() {
        return repeat(2, proxy(Service.class, (proxy, method, arguments) -> Handler.singleOut(new Target()))::single);
    }

    static Object onVirtualThreads() throws Exception {
        Service service = proxy(Service.class, (proxy, method, arguments) -> {
            Thread.sleep(1);
            return new Target().single();
        });
        Method factory = Executors.class.getMethod("newVirtualThreadPerTaskExecutor");
        int forced = 0;
        for (Future<String> result : ((ExecutorService) factory.invoke(null))
                .invokeAll(Collections.<Callable<String>>nCopies(1000, service::single))) {
            forced += result.get().equals("x") ? 1 : 0;
        }
        return forced;
    }

    static Object nested() {
        return repeat(4, before(before(service()))::nested);
    }

    static Object limited() {
        return repeat(4, service()::limited);
    }

    static Object mixed() {
        Service direct = new Target();
        return asList(service().mixed(), direct.mixed(), direct.mixed(), service().mixed());
    }

    static Object remote() {
        return repeat(4, proxy(Service.class, (proxy, method, arguments) -> "remote")::remote);
    }

    static Object decorated() {
        return repeat(2, before(new Decorator())::decorated);
    }

    static Object retried() {
        Service target = new Target();
        InvocationHandler twice = (proxy, method, arguments) -> target.retried() + target.retried();
        return repeat(2, proxy(Service.class, twice)::retried);
    }

    static Object chosen() {
        return asList(service().chosen(1), service().chosen(2), service().chosen(1));
    }

    static Object owned() {
        return repeat(4, service()::owned);
    }

    static Object intercepted() {
        return repeat(2, before(service())::intercepted);
    }

    static Object returned() {
        return asList(before(service()).returned(), new Target().returned(), service().returned());
    }

    static Object returnedFrom() {
        return service().returnedFrom();
    }

    static Object thrown() {
        return repeat(4, () -> service().thrown(null));
    }

    static Object recursion() {
        return service().down(300);
    }

    static Object recursionOnReturn() {
        return service().downAndBack(300);
    }

    static Object recursionThroughProxy() {
        Service service = service();
        return service.around(service, 3);
    }

    static Object laterCalls() {
        return asList(service().inner(), service().outer());
    }

    @SuppressWarnings("unchecked")
    static Object bridged() {
        Parser<String> target = new TextParser();
        Parser<String> parser = proxy(Parser.class, (proxy, method, arguments) -> forward(target, method, arguments));
        return repeat(4, () -> parser.parse("a"));
    }
}
