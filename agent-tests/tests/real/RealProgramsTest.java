package tests.real;

import harness.Check;
import harness.Child;
import harness.Engine;
import harness.Jdk;
import harness.Library;
import harness.Result;
import harness.Test;
import harness.TestCase;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.Collectors;

public final class RealProgramsTest extends TestCase {
    @Test
    public void javacReportsAnotherVersion() {
        Result result = earlyret("run", "--strict", "--engine", engine().toString(),
                "-e", "com.sun.tools.javac.main.JavaCompiler.version() = \"99-stub\"",
                "--", Jdk.tool("javac"), "-version")
                .args(Jdk.CHECK_JNI.stream().map(flag -> "-J" + flag).collect(Collectors.toList()))
                .run().expectStatus(0).expectQuiet();
        // JDK 8 prints its version to standard error.
        Check.lineWith(result.out + result.err, "javac 99-stub");
    }

    @Test(needs = Library.H2)
    public void h2CountsRowsThatAreNotThere() {
        Result result = java("org.h2.tools.Shell").rules("org.h2.mvstore.db.MVTable.getRowCount = 42")
                .args("-url", "jdbc:h2:mem:", "-sql", "create table t(i int); insert into t values (1), (2), (3);"
                        + "select count(*) from t; select count(*) from t where i > 0")
                .run().expectQuiet();
        Check.equal("[42, 3]", Result.lines(result.out).stream().filter(line -> line.matches("\\d+"))
                .collect(Collectors.toList()).toString(), "counts");
    }

    @Test(needs = Library.TOMCAT)
    public void tomcatSeesAnotherUser() throws IOException {
        Child server = java("programs.tomcat.EchoServer").flags("-XX:TieredStopAtLevel=1")
                .rules("jakarta.servlet.ServletRequest.getParameter = \"alice\" when arg0 == \"user\"").start();
        Check.equal("alice 1", get("http://127.0.0.1:" + server.readLine() + "/?user=bob&x=1"), "answer");
        server.finish().expectStatus(0).expectQuiet().report().rule(1).expectFired(1);
    }

    /** One test for both engines, since running ecj takes longer than the rest. */
    // ecj reads the JDK's `release` file, which conda-forge's JDK 11 lacks.
    @Test(needs = Library.ECJ, engines = Engine.AUTO, minJdk = 17)
    public void ecjsSwitchTableIsAMethodLikeAnyOther() {
        String switches = "programs.basics.Switches";
        Path classes = compileWithEcj(sources().resolve("programs/basics/Switches.java"));
        String table = switches + ".$SWITCH_TABLE$programs$basics$Switches$Light()";
        earlyret("methods", "--class-path", classes.toString(), switches + ".*").run().expectStatus(0)
                .expectOutLine(table, "int[]", "()[I", "static", "synthetic");
        for (String engine : new String[] {"engine=auto", "engine=force", "engine=patch"}) {
            Result result = javaFrom(classes, switches).options(engine).rules(table + " = 1", table + " = [0, 2, 1]")
                    .run().expectOut("go", "stop", "dark");
            result.report().rule(1).expectRejected("int[]");
            result.report().rule(2).expectCounts(3, 3);
        }
    }

    private Path compileWithEcj(Path source) {
        Path classes = directory().resolve("classes");
        java("org.eclipse.jdt.internal.compiler.batch.Main").withoutAgent().flags("-XX:TieredStopAtLevel=1")
                .args("-8", "-proc:none", "-d", classes.toString(), source.toString()).run();
        return classes;
    }

    private static String get(String url) throws IOException {
        URLConnection connection = URI.create(url).toURL().openConnection(Proxy.NO_PROXY);
        connection.setReadTimeout(60_000);
        try (BufferedReader body = new BufferedReader(
                new InputStreamReader(connection.getInputStream(), StandardCharsets.UTF_8))) {
            return body.readLine();
        }
    }
}
