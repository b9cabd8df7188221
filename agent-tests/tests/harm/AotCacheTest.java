package tests.harm;

import harness.Check;
import harness.Disk;
import harness.Test;
import harness.TestCase;

/** The agent is there while JDK 25 records a run and assembles a cache from it. */
public final class AotCacheTest extends TestCase {
    private static final String CHOICES = "programs.sites.Choices";

    @Test(minJdk = 25)
    public void theCacheWorksWithoutTheAgentAndHoldsNoRule() {
        // As the assembling JVM exits, -Xcheck:jni now and then reports all of its own signal handlers as modified.
        java(CHOICES).flags("-XX:AOTCacheOutput=app.aot", "-XX:+AllowUserSignalHandlers").args("plain", "testsArgument")
                .rules(CHOICES + ".Plain.value = 7", CHOICES + ".TestsArgument.value = 7 when arg0 == 1")
                .run().expectOutLine("plain: 7").expectOutLine("testsArgument: 7");
        java(CHOICES).withoutAgent().flags("-XX:AOTMode=on", "-XX:AOTCache=app.aot", "-Xlog:class+load:file=loads.log")
                .args("plain", "testsArgument").run().expectOut("plain: 0", "testsArgument: 0");
        Check.lineWith(Disk.read(directory().resolve("loads.log")), CHOICES + " ", "shared objects file");
    }
}
