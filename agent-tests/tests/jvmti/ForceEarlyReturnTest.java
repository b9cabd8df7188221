package tests.jvmti;

import harness.Cases;
import harness.Engine;
import harness.Test;
import harness.TestCase;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The Java class that exposes JVMTI's six functions. */
public final class ForceEarlyReturnTest extends TestCase {
    private static final String FORCING = "programs.jvmti.Forcing";
    private static final String MISMATCH = "error 34";

    private enum Function { INT, LONG, FLOAT, DOUBLE, OBJECT, VOID }

    private final Cases cases = new Cases(FORCING);

    @Test(allModes = true)
    public void theTopFramesSignatureDecidesWhatItTakes() {
        cases.probe("booleanFrame", only(Function.INT, "true"));
        cases.probe("intFrame", only(Function.INT, "1"));
        cases.probe("longFrame", only(Function.LONG, "5000000000L"));
        cases.probe("floatFrame", only(Function.FLOAT, "1.5f"));
        cases.probe("doubleFrame", only(Function.DOUBLE, "-2.5"));
        cases.probe("objectFrame", only(Function.OBJECT, "null"));
        cases.probe("arrayFrame", only(Function.OBJECT, "null"));
        cases.probe("voidFrame", only(Function.VOID, "returned"));

        cases.probe("booleanRange", "[error 34, false, true, error 34]");
        cases.probe("byteRange", "[error 34, (byte) -128, (byte) 127, error 34]");
        cases.probe("charRange", "[error 34, '<0>', '<ffff>', error 34]");
        cases.probe("shortRange", "[error 34, (short) -32768, (short) 32767, error 34]");
        cases.probe("objects", "[subtype, error 34, int[]{1}, error 34]");
        cases.probe("sameNameOtherLoader", "[RED, error 34]");

        cases.probe("monitorsAndFinally", "[7, false, false, false]");
        cases.runOn(java(FORCING).withApi()).expectQuiet();
    }

    @Test
    public void failuresCarryJvmtisErrorCodes() {
        cases.probe("nullThread", "[10, 10, " + Collections.nCopies(6, 10) + "]");
        cases.probe("notSuspended", "[13, " + Collections.nCopies(6, 13) + ", real]");
        cases.probe("notAlive", "[15, 15, " + Collections.nCopies(6, 15) + "]");
        cases.probe("noJavaFrame", "31");
        cases.probe("nativeFrame", "32");
        cases.probe("alreadyPending", "[113, 1]");
        cases.runOn(java(FORCING).withApi()).expectQuiet();
    }

    @Test(engines = Engine.AUTO)
    public void withoutTheAgentTheCapabilityIsMissing() {
        java(FORCING).withoutAgent().withApi().args("withoutAgent").run().expectOut("withoutAgent: [99, real]");
    }

    @Test(minJdk = 21)
    public void aVirtualThreadMustBeMounted() {
        java("programs.virtual.ForcedVirtual").withApi().args("mounted", "unmounted").run()
                .expectOut("mounted: 7", "unmounted: 32");
    }

    /** The outcomes of all six functions on a frame that takes just this one. */
    private static String only(Function function, String result) {
        List<String> outcomes = new ArrayList<>(Collections.nCopies(Function.values().length, MISMATCH));
        outcomes.set(function.ordinal(), result);
        return outcomes.toString();
    }
}
