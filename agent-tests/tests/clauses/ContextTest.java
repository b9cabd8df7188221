package tests.clauses;

import harness.Cases;
import harness.Test;
import harness.TestCase;

public final class ContextTest extends TestCase {
    private static final String CONTEXT = "programs.clauses.Context";

    private final Cases cases = new Cases(CONTEXT);

    @Test(allModes = true)
    public void theReceiverThreadOrStackCanDecide() {
        cases.rule("~.byReceiver = 1 when this.size > 2").gives("receivers", "[0, 1]");
        cases.rule("~.byThread = 1 thread \"pool-*\"").gives("threads", "[0, 1, 0, 0]").counts(5, 2);
        cases.rule("~.byCaller = 1 from ~.Checkout.pay").gives("callers", "[0, 1, 1, 0]").counts(4, 2);
        cases.rule("~.byCallingClass = 1 from ~$Checkout.*").gives("callingClasses", "[0, 1]");
        cases.rule("~.byOverload = 1 from ~.Checkout.overload(String)").gives("overloads", "[0, 1]");
        cases.runOn(java(CONTEXT)).expectQuiet();
    }

    @Test
    public void aDelayComesBeforeTheActionAndEndsOnInterrupt() {
        cases.rule("~.delayed = 1 delay 50ms");
        cases.rule("~.delayedThenReal = proceed delay 50ms").gives("waitsAtLeast50Millis", "[1, 0, true]");
        cases.rule("~.delayedForAnHour = 1 delay 1h").gives("interruptedDelay", "[1, true]");
        cases.runOn(java(CONTEXT)).expectQuiet();
    }

    @Test
    public void aRuleLastsAsLongAsItSays() {
        cases.rule("~.expiring = 1 for 200ms").gives("afterExpiry", "[0, 0]").state("expired");
        cases.rule("~.lasting = 1 for 5m").gives("lasting", "1").state("armed");
        cases.runOn(java(CONTEXT));
    }
}
