package tests.api;

import harness.Engine;
import harness.Test;
import harness.TestCase;

/** Stubs find their classes in an index, which must keep up with what the JVM loads and unloads. */
public final class LateClassesTest extends TestCase {
    @Test(engines = Engine.AUTO)
    public void aStubCoversWhatWasLoadedSinceTheLastOne() {
        java("programs.api.LateClasses").withApi().withoutAgent().run()
                .expectOutLine("Base: [7] 1")
                .expectOutLine("Early: [7, 7] 2")
                .expectOutLine("Late: [7, 7, 7] 3")
                .expectOutLine("another loader: [7, 7, 7, 7] 4")
                .expectOutLine("unloaded: true")
                .expectOutLine("afterwards: [7, 7, 7, 7] 4")
                .expectOutLine("unlinked:", "is rejected", "Account.limit", "boolean")
                .expectQuiet();
    }
}
