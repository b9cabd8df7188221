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

/** Start-up under a file of rules, each on a method of its own. */
enum ManyRules {
    FEW_ARMED(Row.ARMED_1000, 1_000, true),
    MANY_ARMED(Row.ARMED_10000, 10_000, true),
    FEW_WAITING(Row.WAITING_1000, 1_000, false),
    MANY_WAITING(Row.WAITING_10000, 10_000, false);

    private static final int ROUNDS = 5;
    private static final int METHODS_PER_CLASS = 50;

    private final Row row;
    private final int rules;
    private final int calls;
    private final String file;

    ManyRules(Row row, int rules, boolean called) {
        this.row = row;
        this.rules = rules;
        calls = called ? rules : 0;
        file = rules + ".rules";
    }

    static void measure(Schedule schedule) throws IOException, InterruptedException {
        generateClasses(MANY_ARMED.rules / METHODS_PER_CLASS);
        for (ManyRules size : values()) {
            size.writeRules();
            for (Contender contender : schedule.round(Contender::isEarlyret)) {
                size.run(contender, true);
            }
        }
        for (int round = 0; round < schedule.rounds(ROUNDS); round++) {
            for (ManyRules size : values()) {
                for (Contender contender : schedule.round(c -> c == Contender.UNTOUCHED || c.isEarlyret())) {
                    size.row.add(contender, size.run(contender, false));
                }
            }
        }
    }

    private double run(Contender contender, boolean checkReport) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(Arrays.asList(Setup.JAVA, "-cp", "classes",
                ManyCalls.class.getName(), Integer.toString(calls / METHODS_PER_CLASS)));
        if (contender.isEarlyret()) {
            command.add(1, contender.agentFlag("rules=" + file, checkReport));
        }
        try (Child jvm = new Child(command)) {
            List<String> output = jvm.finish();
            int expected = contender.isEarlyret() ? calls * Stub.VALUE : calls;
            jvm.check(output.get(0).equals(Integer.toString(expected)), "printed " + output + " for " + expected);
            if (checkReport) {
                Report report = new Report(output.get(1), contender.id);
                report.expectCount("state", "waiting", rules - calls);
                report.expectCount("calls", 1, calls);
                report.expectCount("fired", 1, calls);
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
