package tests.values;

import harness.Table;
import harness.Test;
import harness.TestCase;

/** Values that are more than a literal. */
public final class ExpressionsTest extends TestCase {
    private static final String MADE = "programs.values.Made";

    private Table table;

    @Test(allModes = true)
    public void areBuiltAsJavaWouldOrRejected() {
        table = new Table(this, "Expressions", "java.util.*", "java.time.Duration", "programs.values.Color", MADE);
        fieldsAndClasses();
        constructors();
        staticCalls();
        arrays();
        collections();
        arguments();
        exceptions();
        table.run();
    }

    private void fieldsAndClasses() {
        table.row("Color", "GREEN").gives("GREEN");
        table.row("Color", "BLUE").gives("blue with a body");
        table.row("Color", "GREN").rejected("GREN", "GREEN");
        table.row("Thread.State", "java.lang.Thread.State.BLOCKED").gives("BLOCKED");
        table.row("Color", "java.lang.Thread.State.BLOCKED").rejected("Color", "State");
        table.row("Made", "SHARED").gives("made by shared");
        table.row("Duration", "java.time.Duration.ZERO").gives("PT0S");
        table.row("int", MADE + ".LIMIT").gives("99");
        table.row("long", "java.lang.Integer.MAX_VALUE").gives("2147483647L");
        table.row("int", "java.lang.Long.MAX_VALUE").rejected("int", "long");
        table.row("Class<?>", MADE + ".class").gives("class " + MADE);
        table.row("Class<?>", "no.such.Type.class").rejected("no.such.Type");
    }

    private void constructors() {
        table.row("Made", "new " + MADE + "(1)").gives("made by int");
        table.row("Made", "new " + MADE + "(1L)").gives("made by long");
        table.row("Made", "new " + MADE + "(1.5f)").gives("made by double");
        table.row("Made", "new " + MADE + "('x')").gives("made by int");
        table.row("Made", "new " + MADE + "(\"x\")").gives("made by String");
        table.row("Made", "new " + MADE + "(null)").gives("made by String");
        table.row("Made", "new " + MADE + "(true)").gives("made by Object");
        table.row("Made", "new " + MADE + "(new java.lang.Object())").gives("made by Object");
        table.row("CharSequence", "new java.lang.StringBuilder(\"built\")").gives("built");
        table.row("Made", "new " + MADE + "(1, 2, 3)").rejected("Made");
        table.row("Number", "new java.lang.Number()").rejected("abstract");
        table.row("Object", "new no.such.Type()").rejected("no.such.Type");
    }

    private void staticCalls() {
        table.row("Duration", "java.time.Duration.ofSeconds(3)").gives("PT3S");
        table.row("Optional<String>", "java.util.Optional.empty()").gives("Optional.empty");
        table.row("Optional<Duration>", "java.util.Optional.of(java.time.Duration.ofDays(1))").gives("Optional[PT24H]");
        table.row("List<String>", "java.util.Arrays.asList(\"a\", \"b\")").gives("[a, b]");
        table.row("int", "java.lang.Integer.parseInt(\"12\")").gives("12");
        table.row("int", "java.lang.Integer.valueOf(12)").gives("12");
        table.row("Long", "java.lang.Long.parseLong(\"12\")").gives("12L");
        table.row("String", MADE + ".widen(1)").gives("long 1");
        table.row("String", MADE + ".box(1)").gives("Integer");
        table.row("String", MADE + ".box(1, 2)").gives("2 varargs");
        table.row("String", MADE + ".box()").gives("0 varargs");
        table.row("String", MADE + ".ambiguous(null)").rejected("ambiguous");
        table.row("String", MADE + ".notStatic()").rejected("notStatic");
        table.row("String", "java.time.Duration.ofSeconds(3)").rejected("String", "Duration");
        table.row("Duration", "java.time.Duration.ofSecond(3)").rejected("ofSeconds");
        table.row("Object", "java.lang.System.gc()").rejected("void");
    }

    private void arrays() {
        table.row("boolean[]", "[true, false]").gives("boolean[]{true, false}");
        table.row("byte[]", "[-128, 127]").gives("byte[]{(byte) -128, (byte) 127}");
        table.row("short[]", "[300]").gives("short[]{(short) 300}");
        table.row("char[]", "['a', 98]").gives("char[]{'a', 'b'}");
        table.row("long[]", "[1, 5000000000]").gives("long[]{1L, 5000000000L}");
        table.row("float[]", "[1, 1.5]").gives("float[]{1.0f, 1.5f}");
        table.row("double[]", "[NaN]").gives("double[]{NaN}");
        table.row("String[]", "[\"a\", null]").gives("String[]{a, null}");
        table.row("Color[]", "[RED, GREEN]").gives("Color[]{RED, GREEN}");
        table.row("int[][]", "[[1], [], null]").gives("int[][]{int[]{1}, int[]{}, null}");
        table.row("Made[]", "[]").gives("Made[]{}");
        table.row("byte[]", "[1, 300]").rejected("byte", "300");
        table.row("int[]", "[null]").rejected("int", "null");
        table.row("int[][]", "[1]").rejected("int[]");
    }

    private void collections() {
        table.row("List<String>", "[]").gives("[]");
        table.row("Set<Short>", "[2, 2]").gives("set[(short) 2]");
        table.row("Collection<Double>", "[1, 2]").gives("[1.0, 2.0]");
        table.row("Iterable<Color>", "[GREEN, null]").gives("[GREEN, null]");
        table.row("List<? extends Long>", "[1]").gives("[1L]");
        table.row("List<?>", "[1, \"a\"]").gives("[1, a]");
        table.row("List<List<Long>>", "[[1], []]").gives("[[1L], []]");
        table.row("List<long[]>", "[[1]]").gives("[long[]{1L}]");
        table.row("List<Long>", "[1, \"a\"]").rejected("Long", "String");
        table.row("Set<Byte>", "[300]").rejected("Byte", "300");
        table.row("Map<String, String>", "[1]").rejected("Map");
    }

    private void arguments() {
        String everyKind = "boolean z, byte b, char c, short s, int i, long j, float f, double d, String text";
        String[] types = {"boolean", "byte", "char", "short", "int", "long", "float", "double", "String"};
        String[] shown = {"true", "(byte) -2", "'c'", "(short) -4", "5", "6000000000L", "7.5f", "8.5", "nine"};
        for (int i = 0; i < types.length; i++) {
            table.row(types[i], everyKind, "arg" + i)
                    .call("true, (byte) -2, 'c', (short) -4, 5, 6000000000L, 7.5f, 8.5, \"nine\"", shown[i]);
        }
        table.row("String", "long id, String fallback", "fallback").call("1, \"b\"", "b").call("1, null", "null");
        table.row("long", "int n", "n").call("-3", "-3L");
        table.row("Object", "int n", "arg0").call("3", "3");
        table.row("Optional<String>", "String s", "java.util.Optional.of(arg0)").call("\"a\"", "Optional[a]");
        table.row("List<Long>", "long n", "[n, 1]").call("4", "[4L, 1L]");
        table.row("int", "long n", "arg0").rejected("int", "long");
        table.row("String", "Object o", "arg0").rejected("String", "Object");
        table.row("int", "int n", "arg1").rejected("arg1");
        table.row("int", "int count", "cuont").rejected("cuont");
        table.row("Object", "this").rejected("static");
    }

    private void exceptions() {
        for (String type : new String[] {"void", "int", "long", "double", "String"}) {
            table.row(type, "throw new java.lang.IllegalStateException(\"no\")")
                    .gives("threw java.lang.IllegalStateException: no");
        }
        table.row("int", "throw new java.lang.OutOfMemoryError()").gives("threw java.lang.OutOfMemoryError");
        table.row("int", "Error e", "throw arg0").call("new Error(\"mine\")", "threw java.lang.Error: mine");
        table.row("int", "throw \"text\"").rejected("Throwable", "String");
        table.row("int", "throw null").rejected("null");
    }
}
