package programs.overrides;

import earlyret.EarlyReturn;
import earlyret.Stub;
import earlyret.Stubbing;
import java.util.ArrayList;
import java.util.List;
import programs.overrides.Proxies.Service;
import programs.overrides.Proxies.Target;
import programs.support.Probes;

/** Stubs on a service that is called through two proxies. */
@SuppressWarnings("try")
public final class StubbedProxies {
    private static final Service TARGET = new Target();
    private static final Service SERVICE = Proxies.before(Proxies.before(TARGET));

    private StubbedProxies() {}

    public static void main(String[] probes) {
        Probes.run(StubbedProxies.class, probes);
    }

    private static Stubbing on() {
        return EarlyReturn.on(Service.class, "single");
    }

    private static Object calls(Stub stub, int times) {
        List<Object> seen = new ArrayList<>(Probes.repeat(times, SERVICE::single));
        seen.add(stub.recorded().size() + " recorded");
        stub.close();
        return seen;
    }

    static Object watched() {
        return calls(on().watches(), 2);
    }

    static Object answered() {
        return calls(on().answers(call -> call.proceed() + "!"), 2);
    }

    static Object answeredTwice() {
        return calls(on().answers(call -> "" + call.proceed() + call.proceed()), 2);
    }

    static Object callFromAnswer() {
        try (Stub answer = on().answers(call -> TARGET.single() + call.proceed())) {
            return calls(on().watches(), 1);
        }
    }

    static Object onTarget() {
        return calls(on().onInstance(TARGET).returns("x"), 2);
    }

    static Object watchedAtTarget() {
        try (Stub exit = EarlyReturn.force(Service.class.getName() + ".single = result + \"!\" on return")) {
            return calls(on().onInstance(TARGET).watches(), 2);
        }
    }
}
