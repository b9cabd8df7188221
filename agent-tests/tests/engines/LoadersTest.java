package tests.engines;

import harness.Cases;
import harness.Check;
import harness.Disk;
import harness.Engine;
import harness.Javac;
import harness.Result;
import harness.Test;
import harness.TestCase;
import java.nio.file.Path;

public final class LoadersTest extends TestCase {
    private static final String HOST = "programs.loaders.Host";
    private static final String PLUGIN = "programs.loaders.Plugin";
    private static final String ALL_FORCED = "[7, true, true, true, false]";

    private final Cases cases = new Cases(HOST);

    @Test
    public void eachLoadersCopyGetsItsOwnLoadersValues() {
        cases.rule(PLUGIN + ".number = 7").counts(64, 64);
        cases.rule(PLUGIN + ".mode = ON");
        cases.rule(PLUGIN + ".part = new " + PLUGIN + ".Part()");
        cases.rule(PLUGIN + ".isOn = true when mode == " + PLUGIN + ".Mode.ON");
        cases.probe("applicationLoader", ALL_FORCED);
        cases.probe("parentlessLoader", ALL_FORCED);
        cases.probe("isolatingLoader", ALL_FORCED);
        cases.probe("manyDroppedLoaders", "set[" + ALL_FORCED + "]");
        cases.probe("applicationLoader", ALL_FORCED);
        cases.runOn(java(HOST)).expectQuiet();
    }

    @Test(timeoutSeconds = 30)
    public void aClassUnloadsOnceItsRulesAreSpent() {
        cases.rule(PLUGIN + ".mode = ON times 1").gives("runAndUnload", "[0, true, false, false, false]");
        cases.probe("runAndUnload", "[0, false, false, false, false]");
        cases.runOn(java(HOST)).expectQuiet();
    }

    @Test(engines = Engine.PATCH, timeoutSeconds = 30)
    public void aPatchedClassUnloadsWhileItsRuleIsArmed() {
        cases.rule(PLUGIN + ".mode = ON").state("armed").gives("runAndUnload", "[0, true, false, false, false]");
        cases.runOn(java(HOST)).expectQuiet();
    }

    @Test(engines = {Engine.AUTO, Engine.PATCH}, timeoutSeconds = 30)
    public void aClassUnloadsWhileARuleThatReadsAnArgumentIsArmed() {
        cases.rule(PLUGIN + ".isOn = true when mode == " + PLUGIN + ".Mode.ON").state("armed")
                .gives("runAndUnload", "[0, false, false, true, false]");
        cases.runOn(java(HOST)).expectQuiet();
    }

    @Test(minJdk = 9)
    public void aNamedModuleNeedsNoOpens() {
        Path module = Javac.compile(Disk.find(sources().resolve("programs/modules"), ".java"),
                directory().resolve("closed"));
        java("--module=closed/programs.modules.Closed").flags("--module-path", module.toString())
                .rules("programs.modules.Closed.number = 7")
                .rules("programs.modules.Closed.answer = FORCED when arg0.size == 3")
                .run().expectOut("closed 7 FORCED").expectQuiet();
    }

    @Test(maxJdk = 8)
    public void jdk8GivesUpItsClassArchive() {
        String greeter = "programs.basics.Greeter";
        String[] archive = {"-XX:+UnlockDiagnosticVMOptions", "-XX:SharedArchiveFile=jdk.jsa"};
        java(greeter).withoutAgent().flags(archive).flags("-Xshare:dump").run();
        java(greeter).withoutAgent().flags(archive).flags("-Xshare:on").args("ann").run().expectOut("hello ann");
        java(greeter).flags(archive).flags("-Xshare:auto").rules(greeter + ".greet = \"forced\"").args("ann").run()
                .expectOut("forced").expectQuiet();
        java(greeter).flags(archive).flags("-Xshare:on").runExpecting(1)
                .expectErrLine("Tool agent requires sharing to be disabled");
    }

    /** One test for all engines, since training the cache takes seconds. */
    @Test(engines = Engine.AUTO, minJdk = 25)
    public void classesFromAnAotCacheTakeRules() {
        String calls = "programs.engines.JdkCalls";
        java(calls).withoutAgent().flags("-XX:AOTCacheOutput=app.aot").args("usableSpace", "listed").run();
        for (Engine engine : Engine.values()) {
            Result result = java(calls).options("engine=" + engine)
                    .flags("-XX:AOTMode=on", "-XX:AOTCache=app.aot", "-Xlog:class+load:file=" + engine + ".log")
                    .rules("java.io.File.getUsableSpace = 0", calls + ".listed = [\"forced\"]")
                    .args("usableSpace", "listed").run();
            result.expectOut("usableSpace: 0L", "listed: [forced]").expectQuiet();
            Check.equal(engine.reported(), result.report().engine(), "engine");
            Check.lineWith(Disk.read(directory().resolve(engine + ".log")), calls + " ", "shared objects file");
        }
    }
}
