package tests.values;

import harness.Result;
import harness.Test;
import harness.TestCase;

/** The other tests' programs are compiled with -g, which records names in another attribute. */
public final class ParameterNamesTest extends TestCase {
    private static final String GREETER = "programs.basics.Greeter";

    @Test
    public void javacsParametersOptionIsEnough() {
        run("-g:none", "-parameters").expectOut("ann", "bob").expectQuiet();
    }

    @Test
    public void withoutNamesOnlyPositionsWork() {
        run("-g:none").expectOut("hello ann", "bob").report().rule(1).expectRejected("name");
    }

    private Result run(String... javacOptions) {
        return javaFrom(compile(GREETER, javacOptions), GREETER)
                .rules(GREETER + ".greet = name when name == \"ann\"", GREETER + ".greet = arg0 when arg0 == \"bob\"")
                .args("ann", "bob").run();
    }
}
