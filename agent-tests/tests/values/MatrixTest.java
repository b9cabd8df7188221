package tests.values;

import harness.Check;
import harness.Engine;
import harness.Result;
import harness.Table;
import harness.Test;
import harness.TestCase;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Every return type against every kind of value. A pair that is not listed as accepted must be rejected. */
public final class MatrixTest extends TestCase {
    private static final String TEXT = "\"text\"";
    private static final String CONSTANT = "programs.values.Color.RED";
    private static final String NEW = "new programs.values.Made()";
    private static final String CLASS = "java.lang.String.class";
    private static final List<String> VALUES = Arrays.asList("void", "default", "null", "true", "7", "-1", "300",
            "70000", "5000000000", "7L", "3.5", "1.5f", "'x'", TEXT, CONSTANT, NEW, CLASS, "[1, 2]");

    private final Map<String, Map<String, String>> accepted = new LinkedHashMap<>();

    @Test(allModes = true)
    public void eachTypeTakesExactlyTheValuesThatFit() {
        Result result = table().run();
        Check.equal(rejectedPairs(), Check.linesWith(result.err, "earlyret: error:").size(), "errors logged");
    }

    @Test(engines = Engine.AUTO)
    public void checkRejectsAsManyAsTheAgent() {
        Table table = table();
        file("matrix.rules", table.cases().ruleTexts().toArray(new String[0]));
        Result result = earlyret("check", "--class-path", table.compile().jar.toString(), "-f", "matrix.rules").run();
        Check.equal(rejectedPairs(), Check.linesWith(result.expectStatus(1).err, "error:").size(), "errors shown");
    }

    private Table table() {
        listPrimitives();
        listReferences();
        Table table = new Table(this, "Matrix", "java.util.List", "programs.values.Color", "programs.values.Made");
        accepted.forEach((type, results) -> VALUES.forEach(value -> {
            if (results.containsKey(value)) {
                table.row(type, value).gives(results.get(value));
            } else {
                table.row(type, value).rejected(type.replaceFirst("<.*", ""));
            }
        }));
        return table;
    }

    private void listPrimitives() {
        accept("void", "void", "null", "default", "null");
        primitive("boolean", "Boolean", "false", "true", "true");
        primitive("byte", "Byte", "(byte) 0", "7", "(byte) 7", "-1", "(byte) -1");
        primitive("short", "Short", "(short) 0", "7", "(short) 7", "-1", "(short) -1", "300", "(short) 300");
        primitive("char", "Character", "'<0>'", "7", "'<7>'", "300", "'<12c>'", "'x'", "'x'");
        primitive("int", "Integer", "0", "7", "7", "-1", "-1", "300", "300", "70000", "70000");
        primitive("long", "Long", "0L", "7", "7L", "-1", "-1L", "300", "300L", "70000", "70000L",
                "5000000000", "5000000000L", "7L", "7L");
        primitive("float", "Float", "0.0f", "7", "7.0f", "-1", "-1.0f", "300", "300.0f", "70000", "70000.0f",
                "5000000000", 5e9f + "f", "7L", "7.0f", "3.5", "3.5f", "1.5f", "1.5f");
        primitive("double", "Double", "0.0", "7", "7.0", "-1", "-1.0", "300", "300.0", "70000", "70000.0",
                "5000000000", "5.0E9", "7L", "7.0", "3.5", "3.5", "1.5f", "1.5");
    }

    private void listReferences() {
        for (String type : Arrays.asList("Number", "Object")) {
            reference(type, "7", "7", "-1", "-1", "300", "300", "70000", "70000", "5000000000", "5000000000L",
                    "7L", "7L", "3.5", "3.5", "1.5f", "1.5f");
        }
        accept("Object", "true", "true", "'x'", "'x'", TEXT, "text", CONSTANT, "RED", NEW, "made by ()",
                CLASS, "class java.lang.String", "[1, 2]", "[1, 2]");
        reference("String", TEXT, "text");
        reference("CharSequence", TEXT, "text");
        reference("Color", CONSTANT, "RED");
        reference("Made", NEW, "made by ()");
        reference("Class<?>", CLASS, "class java.lang.String");
        reference("int[]", "[1, 2]", "int[]{1, 2}");
        reference("String[]");
        reference("List<Long>", "[1, 2]", "[1L, 2L]");
    }

    private void primitive(String type, String box, String zero, String... valuesAndResults) {
        accept(type, "default", zero);
        accept(type, valuesAndResults);
        reference(box, valuesAndResults);
    }

    private void reference(String type, String... valuesAndResults) {
        accept(type, "null", "null", "default", "null");
        accept(type, valuesAndResults);
    }

    private void accept(String type, String... valuesAndResults) {
        Map<String, String> results = accepted.computeIfAbsent(type, unused -> new LinkedHashMap<>());
        for (int i = 0; i < valuesAndResults.length; i += 2) {
            results.put(valuesAndResults[i], valuesAndResults[i + 1]);
        }
    }

    private int rejectedPairs() {
        return accepted.values().stream().mapToInt(results -> VALUES.size() - results.size()).sum();
    }
}
