package tests.docs;

import harness.Disk;
import harness.Engine;
import harness.Javac;
import harness.Jvm;
import harness.Library;
import harness.Test;
import harness.TestCase;
import java.nio.file.Path;
import java.util.List;

/** Runs the examples of docs/test-frameworks.md, each by its framework's own launcher and with only the jar. */
public final class FrameworksPageTest extends TestCase {
    @Test(engines = Engine.AUTO, needs = Library.JUNIT5)
    public void jupiterExamplePasses() {
        launch("ShopTest", "org.junit.platform.console.ConsoleLauncher", "execute", "--select-class").run()
                .expectOutLine(" 3 tests successful").expectQuiet();
    }

    @Test(engines = Engine.AUTO, needs = Library.JUNIT4)
    public void junit4ExamplePasses() {
        launch("ShopJunit4Test", "org.junit.runner.JUnitCore").run().expectOutLine("OK (1 test)").expectQuiet();
    }

    @Test(engines = Engine.AUTO, needs = Library.TESTNG_7_5)
    public void testngExamplePasses() {
        launch("ShopTestngTest", "org.testng.TestNG", "-usedefaultlisteners", "false", "-testclass").run()
                .expectOutLine("run: 2, Passes: 2").expectQuiet();
    }

    private Jvm launch(String example, String launcher, String... options) {
        List<Path> classPath = libraries();
        classPath.add(agentJar());
        new Page(this, "docs/test-frameworks.md").saveClasses(directory());
        List<Path> sources = new Page(this, "docs/rules.md").saveClasses(directory());
        sources.add(directory().resolve(example + ".java"));
        Path classes = Javac.compile(sources, directory().resolve("classes"), "-cp", Disk.searchPath(classPath));
        return javaFrom(classes, launcher).withApi().withoutAgent().flags("-XX:TieredStopAtLevel=1")
                .args(options).args(example);
    }
}
