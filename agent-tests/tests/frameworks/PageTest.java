package tests.frameworks;

import harness.Check;
import harness.Disk;
import harness.Engine;
import harness.Javac;
import harness.Jvm;
import harness.Library;
import harness.Test;
import harness.TestCase;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs the examples of docs/test-frameworks.md, each by its framework's own launcher and with only the jar. */
public final class PageTest extends TestCase {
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
        Path classes = Javac.compile(Arrays.asList(save("rules.md", "Shop"), save("test-frameworks.md", example)),
                directory().resolve("classes"), "-cp", Disk.searchPath(classPath));
        return javaFrom(classes, launcher).withApi().withoutAgent().flags("-XX:TieredStopAtLevel=1")
                .args(options).args(example);
    }

    private Path save(String page, String className) {
        Matcher block = Pattern.compile("```java\n([^`]*class " + className + " [^`]*)```")
                .matcher(Disk.read(sources().resolveSibling("docs").resolve(page)));
        Check.that(block.find(), page + " has no class " + className);
        return file(className + ".java", block.group(1));
    }
}
