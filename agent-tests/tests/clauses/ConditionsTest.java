package tests.clauses;

import harness.Table;
import harness.Test;
import harness.TestCase;

public final class ConditionsTest extends TestCase {
    private Table table;

    @Test(allModes = true)
    public void decideEachCallOrAreRejectedWhenArmed() {
        table = new Table(this, "Conditions", "programs.clauses.Order", "programs.values.Color");
        comparisons();
        primitives();
        strings();
        references();
        fields();
        logic();
        calls();
        exceptions();
        mistakes();
        table.run();
    }

    private void comparisons() {
        when("int n", "arg0 == 42").holds("42").fails("41", "43");
        when("int n", "n != 42").holds("41", "43").fails("42");
        when("int n", "n < -1").holds("-2", "Integer.MIN_VALUE").fails("-1", "0");
        when("int n", "n <= 1").holds("1", "0").fails("2");
        when("int n", "n > 1").holds("2").fails("1");
        when("int n", "n >= 1").holds("1").fails("0");
        when("int n", "5 < n").holds("6").fails("5");
        when("long a, int b", "a == b").holds("3, 3").fails("4294967299L, 3");
    }

    private void primitives() {
        when("long n", "n == 9007199254740993").holds("9007199254740993L").fails("9007199254740992L");
        when("byte b", "b < 0").holds("(byte) -1").fails("(byte) 1");
        when("short s", "s == -300").holds("(short) -300").fails("(short) 300");
        when("char c", "c == 'x'").holds("'x'").fails("'y'");
        when("char c", "c > 40000").holds("Character.MAX_VALUE").fails("'y'");
        when("boolean b", "b == false").holds("false").fails("true");
        when("boolean b", "b").holds("true").fails("false");
        when("float f", "f >= 1.5").holds("1.5f").fails("1.25f", "Float.NaN");
        when("double d", "d < 1").holds("0.5").fails("1", "Double.NaN");
        when("double d", "d != 1").holds("2", "Double.NaN").fails("1");
        when("double d, long j, int i", "arg2 == 3").holds("1, 2, 3").fails("3, 3, 2");
    }

    private void strings() {
        when("String s", "s == \"user\"").holds("new String(\"user\")").fails("\"User\"", "\"users\"", "\"\"", "null");
        when("String s", "s != \"x\"").holds("\"y\"", "null").fails("new String(\"x\")");
        when("String s", "s == \"\u00e9\ud83d\ude00\"").holds("\"\u00e9\ud83d\ude00\"").fails("\"e\"");
        when("String a, String b", "a == b").holds("\"x\", new String(\"x\")").fails("\"x\", \"y\"", "\"x\", null");
        when("String s", "s contains \"ser\"").holds("\"users\"", "\"ser\"").fails("\"se\"", "null");
        when("String s", "s matches \"/api/*.json\"").holds("\"/api/a/b.json\"", "\"/api/.json\"")
                .fails("\"/api/axjson\"", "\"x/api/a.json\"", "\"/api/a.json5\"", "null");
        when("String s", "s.length > 2").holds("\"abc\"").fails("\"ab\"", "null");
    }

    private void references() {
        when("Object o", "o == null").holds("null").fails("\"x\"");
        when("Object o", "o != null").holds("1").fails("null");
        when("Object o", "o == \"x\"").holds("new String(\"x\")").fails("1", "null");
        when("Long n", "n == 1000").holds("1000L").fails("1L", "null");
        when("Integer n", "n < 5").holds("4").fails("5", "null");
        when("Boolean b", "b == true").holds("true").fails("false", "null");
        when("Color c", "c == RED").holds("Color.RED").fails("Color.GREEN", "null");
        when("Color c", "c != programs.values.Color.BLUE").holds("Color.RED", "null").fails("Color.BLUE");
        when("String[] all", "all.length == 0").holds("new String[0]").fails("new String[1]", "null");
    }

    private void fields() {
        String ann = "Order.of(7, \"ann\")";
        String nameless = "Order.of(8, null)";
        String noUser = "new Order(null)";
        when("Order o", "arg0.user.id == 7").holds(ann, "new Order.Rush(7)").fails(nameless, noUser, "null");
        when("Order o", "o.user.id != 7").holds(nameless).fails(ann, noUser, "null");
        when("Order o", "o.user.name == \"ann\"").holds(ann).fails(nameless, noUser);
        when("Order o", "o.user.name == null").holds(nameless).fails(ann, noUser);
        when("Order o", "o.items.length == 3 && o.color == RED && o.paid && o.total > 9").holds(ann).fails("null");
        when("Order.Rush o", "o.user.id == 7").holds("new Order.Rush(7)").fails("new Order.Rush(8)");
    }

    private void logic() {
        when("int a, int b", "a == 1 && b == 2").holds("1, 2").fails("1, 0", "0, 2");
        when("int a, int b", "a == 1 || b == 2").holds("1, 0", "0, 2").fails("0, 0");
        when("int a, int b", "a == 1 || a == 2 && b == 3").holds("1, 0", "2, 3").fails("2, 0");
        when("int a, int b", "(a == 1 || a == 2) && b == 3").holds("1, 3").fails("1, 0");
        when("int a, boolean b", "!(a > 1) && !b").holds("1, false").fails("2, false", "1, true");
        when("Order o", "!(o.user.id == 7)").holds("null").fails("Order.of(7, null)");
    }

    private void calls() {
        when("String s", "s.trim().startsWith(\"a\") && s.length() % 2 == 0").holds("\" a\"").fails("\"a\"", "null")
                .row.hasNoError();
        when("String s, String t", "new StringBuilder(t.trim()).indexOf(s.trim()) != 5").holds("\"a\", \"a\"")
                .fails("null, \"a\"", "\"a\", null").row.hasNoError();
        when("Integer n, int[] all", "all[n + 1] != 1").holds("0, new int[2]").fails("null, new int[2]", "0, null")
                .row.hasNoError();
        when("Order o", "(o.paid ? 1 : 2) == 2").holds("null").fails("Order.of(7, null)").row.hasNoError();
        when("Object o", "o instanceof String && ((String) o).empty").holds("\"\"").fails("\"a\"", "1", "null");
        when("Object o", "!o instanceof String").holds("1", "null").fails("\"a\"");
        when("int in, int on", "in == on + 1").holds("2, 1").fails("1, 1");
    }

    private void exceptions() {
        when("int n", "10 / n != 1").holds("1").fails("0").row.failsWith("ArithmeticException");
        when("int n", "!(10 / n == 1)").holds("0", "1").fails("10").row.failsWith("ArithmeticException");
        when("String s", "Integer.parseInt(s) > 1 || s == \"x\" && true").holds("\"2\"", "\"x\"").fails("\"y\"")
                .row.failsWith("NumberFormatException");
    }

    private void mistakes() {
        when("int n", "n == \"x\"").row.rejected("int", "String");
        when("int n", "n == null").row.rejected("int", "null");
        when("int n", "n").row.rejected("int", "boolean");
        when("int n", "n contains \"x\"").row.rejected("int");
        when("int n", "n.length == 1").row.rejected("int", "length");
        when("int n", "arg1 == 1").row.rejected("arg1");
        when("boolean b", "b < true").row.rejected("boolean");
        when("String s", "s == 1").row.rejected("String");
        when("Color c", "c == GREN").row.rejected("GREN", "GREEN");
        when("Order o", "o.usr.id == 1").row.rejected("usr", "user");
        when("int n", "this == null").row.rejected("static");
    }

    private Condition when(String parameters, String condition) {
        return new Condition(table.row("int", parameters, "1 when " + condition));
    }

    /** Takes argument lists as Java source. */
    private static final class Condition {
        final Table.Row row;

        Condition(Table.Row row) {
            this.row = row;
        }

        Condition holds(String... calls) {
            return expect("1", calls);
        }

        Condition fails(String... calls) {
            return expect(Table.REAL, calls);
        }

        private Condition expect(String result, String[] calls) {
            for (String arguments : calls) {
                row.call(arguments, result);
            }
            return this;
        }
    }
}
