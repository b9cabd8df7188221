package tests.overrides;

import harness.Cases;
import harness.Engine;
import harness.Library;
import harness.Test;
import harness.TestCase;

/** One call through generated proxies is one call. */
public final class ProxiesTest extends TestCase {
    private static final String PROXIES = "programs.overrides.Proxies";
    private static final String SUBCLASSES = "programs.overrides.subclassed.Subclasses";
    private static final String EVERY_SECOND = "[real, x, real, x]";

    @Test(allModes = true)
    public void atTheEntry() {
        Cases cases = new Cases(PROXIES);
        cases.rule("~.Service.single = \"x\" every 2").gives("single", EVERY_SECOND).counts(4, 2);
        cases.rule("~.Service.nested = \"x\" every 2").gives("nested", EVERY_SECOND).counts(4, 2);
        cases.rule("~.Service.limited = \"x\" after 1 times 2").gives("limited", "[real, x, x, real]").fired(2);
        cases.rule("~.Service.mixed = \"x\" every 2").gives("mixed", EVERY_SECOND).counts(4, 2);
        cases.rule("~.Service.remote = \"x\" every 2").gives("remote", "[remote, x, remote, x]").counts(4, 2);
        cases.rule("~.Service.retried = \"x\" every 2").gives("retried", "[realreal, x]").counts(2, 1);
        cases.rule("~.Service.chosen = \"x\" when arg0 == 1 every 2").gives("chosen", "[real, real, x]").counts(3, 1);
        cases.rule("~.Parser.parse = \"x\" every 2").gives("bridged", EVERY_SECOND).counts(4, 2);
        // The proxy and the decorator are one call, and the decorator makes another.
        cases.rule("~.Service.decorated = continue").gives("decorated", "[real, real]").counts(4, 4);
        cases.rule("~.Service.down = continue").gives("recursion", "300").counts(301, 301);
        cases.rule("~.Service.around = continue").gives("recursionThroughProxy", "3").counts(4, 4);
        cases.rule("~.Service.inner = \"x\" every 2").gives("laterCalls", "[i, xi]").counts(3, 1);
        cases.rule("~.Service.owned = \"x\" when this.isOwned() every 2").gives("owned", EVERY_SECOND).counts(4, 2);
        // This holds only behind the first proxy.
        cases.rule("~.Service.intercepted = \"x\" from ~.forward every 2").gives("intercepted", "[real, x]")
                .counts(4, 1);
        cases.runOn(java(PROXIES)).expectQuiet();
    }

    @Test
    public void atTheExits() {
        Cases cases = new Cases(PROXIES);
        cases.rule("~.Service.returned = result + \"!\" on return").gives("returned", "[real!, real!, real!]")
                .counts(3, 3);
        cases.rule("~.Service.returnedFrom = result + \"!\" on return from ~.returnedFrom")
                .gives("returnedFrom", "real!").counts(1, 1);
        String real = "threw java.lang.IllegalStateException: real";
        cases.rule("~.Service.thrown = \"x\" on throw every 2").gives("thrown", "[" + real + ", x, " + real + ", x]")
                .counts(4, 2);
        cases.rule("~.Service.downAndBack = result + 1 on return").gives("recursionOnReturn", "301").counts(301, 301);
        cases.runOn(java(PROXIES)).expectQuiet();
    }

    @Test
    public void aWildcardThatAlsoCoversTheHandler() {
        Cases cases = new Cases(PROXIES);
        // Each call is one of the service's single, and one of the handler's singleOut.
        cases.rule("~$*.single* = continue").gives("throughCoveredHandler", "[real, real]").counts(4, 4);
        cases.runOn(java(PROXIES)).expectQuiet();
    }

    @Test
    public void stubs() {
        java("programs.overrides.StubbedProxies").withApi()
                .args("watched", "answered", "answeredTwice", "callFromAnswer", "onTarget", "watchedAtTarget").run()
                .expectOut("watched: [real, real, 2 recorded]", "answered: [real!, real!, 2 recorded]",
                        "answeredTwice: [realreal, realreal, 2 recorded]", "callFromAnswer: [realreal, 2 recorded]",
                        "onTarget: [x, x, 2 recorded]", "watchedAtTarget: [real!, real!, 2 recorded]")
                .expectQuiet();
    }

    @Test(minJdk = 21, engines = Engine.AUTO)
    public void virtualThreadsThatChangeCarriersInTheHandler() {
        Cases cases = new Cases(PROXIES);
        cases.rule("~.Service.single = \"x\" every 2").gives("onVirtualThreads", "500").counts(1000, 500);
        cases.runOn(java(PROXIES)).expectQuiet();
    }

    @Test(needs = {Library.SPRING_AOP, Library.MOCKITO_4})
    public void subclassesOfSpringCglibAndByteBuddy() {
        Cases cases = new Cases(SUBCLASSES);
        for (String method : new String[] {"spring", "springTwice", "enhanced", "superCall", "delegated"}) {
            cases.rule("~.Account." + method + " = \"x\" every 2").gives(method, EVERY_SECOND).counts(4, 2);
        }
        cases.rule("~.Account.owned = \"x\" when this.id == 3 every 2").gives("owned", EVERY_SECOND).counts(8, 2);
        cases.rule("~.Account.returned = result + \"!\" on return").gives("returned", "real!").counts(1, 1);
        cases.runOn(java(SUBCLASSES)).expectQuiet();
    }
}
