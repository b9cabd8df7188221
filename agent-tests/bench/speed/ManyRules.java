package speed;

import driver.Child;
import driver.Report;
import driver.Setup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import javax.tools.ToolProvider;
import programs.ManyCalls;

/** A whole run under a file of rules, each of which fires once on a method of its own. */
enum ManyRules {
    FEW(1_000),
    MANY(10_000);

    private static final int ROUNDS = 5;
    private static final int METHODS_PER_CLASS = 50;

    final Figures millis = new Figures("ms");
    private final int rules;
    private final String file;

    ManyRules(int rules) {
        this.rules = rules;
        file = rules + ".rules";
    }

    static void measure(Schedule schedule) throws IOException, InterruptedException {
        if (!schedule.includes(Contender.AUTO)) {
            return;
        }
        generateClasses(MANY.rules / METHODS_PER_CLASS);
        for (ManyRules size : values()) {
            size.writeRules();
            size.run(true);
        }
        for (int round = 0; round < schedule.rounds(ROUNDS); round++) {
            for (ManyRules size : values()) {
                size.millis.add(Contender.AUTO, size.run(false));
            }
        }
    }

    private double run(boolean checkReport) throws IOException, InterruptedException {
        try (Child jvm = new Child(Arrays.asList(Setup.JAVA, Contender.AUTO.agentFlag("rules=" + file, checkReport),
                "-cp", "classes", ManyCalls.class.getName(), Integer.toString(rules / METHODS_PER_CLASS)))) {
            List<String> output = jvm.finish();
            int expected = rules * Stub.VALUE;
            jvm.check(output.get(0).equals(Integer.toString(expected)), "printed " + output + " for " + expected);
            if (checkReport) {
                Report report = new Report(output.get(1), Contender.AUTO.engine);
                report.expectCount("calls", 1, rules);
                report.expectCount("fired", 1, rules);
            }
            return jvm.millis();
        }
    }

    private void writeRules() throws IOException {
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < rules; i++) {
            lines.add("generated.Class" + i / METHODS_PER_CLASS + ".method" + i + " = " + Stub.VALUE);
        }
        Files.write(Paths.get(file), lines);
    }

    private static void generateClasses(int count) throws IOException {
        List<String> arguments = new ArrayList<>(Arrays.asList("-d", "classes"));
        for (int index = 0; index < count; index++) {
            Path source = Files.createDirectories(Paths.get("generated")).resolve("Class" + index + ".java");
            arguments.add(Files.write(source, sourceOf(index)).toString());
        }
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(new String[0])) != 0) {
            throw new AssertionError("the generated classes do not compile");
        }
    }

    private static List<String> sourceOf(int index) {
        List<String> lines = new ArrayList<>();
        List<String> calls = new ArrayList<>();
        lines.add("package generated; public class Class" + index + " implements java.util.function.IntSupplier {");
        for (int i = index * METHODS_PER_CLASS; i < (index + 1) * METHODS_PER_CLASS; i++) {
            lines.add("static int method" + i + "() { return 1; }");
            calls.add("method" + i + "()");
        }
        Collections.addAll(lines, "public int getAsInt() { return " + String.join(" + ", calls) + "; }", "}");
        return lines;
    }
}
