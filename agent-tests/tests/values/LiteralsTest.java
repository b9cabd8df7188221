package tests.values;

import harness.Table;
import harness.Test;
import harness.TestCase;

/** The spellings of literals, and the edges of each type's range. */
public final class LiteralsTest extends TestCase {
    private Table table;

    @Test
    public void arriveExactlyOrAreRejected() {
        table = new Table(this, "Literals", "java.util.List");
        integers();
        floatingPoint();
        characters();
        strings();
        mismatchesNameBothTypes();
        table.run();
    }

    private void integers() {
        range("byte", "(byte) %s", "-129", "-128", "127", "128");
        range("short", "(short) %s", "-32769", "-32768", "32767", "32768");
        range("int", "%s", "-2147483649", "-2147483648", "2147483647", "2147483648");
        table.row("long", "-9223372036854775808").gives("-9223372036854775808L");
        table.row("long", "9223372036854775807").gives("9223372036854775807L");
        table.row("int", "0xFF").gives("255");
        table.row("int", "1_000").gives("1000");
        table.row("long", "0x1_0000_0000L").gives("4294967296L");
        table.row("byte", "0xFF").rejected("byte");
    }

    private void range(String type, String format, String below, String min, String max, String above) {
        table.row(type, below).rejected(type, below);
        table.row(type, min).gives(String.format(format, min));
        table.row(type, max).gives(String.format(format, max));
        table.row(type, above).rejected(type, above);
    }

    private void floatingPoint() {
        for (String literal : new String[] {"-0.0", "NaN", "Infinity", "-Infinity", "0.1"}) {
            table.row("float", literal).gives(literal + "f");
            table.row("double", literal).gives(literal);
            table.row("Double", literal).gives(literal);
        }
        table.row("float", "1e3").gives("1000.0f");
        table.row("float", "3.4028235e38").gives(Float.MAX_VALUE + "f");
        table.row("double", "1e99").gives("1.0E99");
        table.row("double", "4.9e-324").gives(String.valueOf(Double.MIN_VALUE));
        table.row("float", "1e99").rejected("float");
        table.row("long", "NaN").rejected("long");
    }

    private void characters() {
        table.row("char", "'\\u00e9'").gives("'<e9>'");
        table.row("char", "'\u00e9'").gives("'<e9>'");
        table.row("char", "'\\n'").gives("'<a>'");
        table.row("char", "'\\''").gives("'''");
        table.row("char", "'#'").gives("'#'");
        table.row("char", "65535").gives("'<ffff>'");
        table.row("char", "65536").rejected("char");
        table.row("char", "\"x\"").rejected("char", "String");
    }

    private void strings() {
        table.row("String", "\"\"").gives("");
        table.row("String", "\"a,b = c; 100% #1\"").gives("a,b = c; 100% #1");
        table.row("String", "\"x when y times 1\"").gives("x when y times 1");
        table.row("String", "\"\\t\\b\\n\\r\\f\\\"\\'\\\\\"").gives("<9><8><a><d><c>\"'\\");
        table.row("String", "\"a\\0b\\u0000c\\101\"").gives("a<0>b<0>cA");
        table.row("String", "\"\u00e9\u4e16\ud83d\ude00\"").gives("<e9><4e16><d83d><de00>");
        table.row("String", "\"\\ud83d\\ude00 \\ud83d\"").gives("<d83d><de00> <d83d>");
        // Longer than any constant that a class file can hold.
        String huge = new String(new char[70_000]).replace('\0', 'x');
        table.row("String", "\"" + huge + "\"").gives(huge);
    }

    private void mismatchesNameBothTypes() {
        table.row("byte", "300").rejected("byte", "300", "int", "-128", "127");
        table.row("int", "3.9").rejected("int", "3.9", "double");
        table.row("int", "null").rejected("int", "null");
        table.row("boolean", "1").rejected("boolean", "int", "true", "false");
        table.row("List<String>", "\"text\"").rejected("List", "String");
    }
}
