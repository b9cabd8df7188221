package programs.differential;

import programs.support.Show;

/** Constructors and static methods whose result tells which overload was chosen, and what it was given. */
public final class Overloads {
    private final String chosen;

    public Overloads(int n) { chosen = show("new int", n); }
    public Overloads(float f) { chosen = show("new float", f); }
    public Overloads(CharSequence text) { chosen = show("new CharSequence", text); }
    public Overloads(Object any) { chosen = show("new Object", any); }

    public static String one(short s) { return show("short", s); }
    public static String one(char c) { return show("char", c); }
    public static String one(long n) { return show("long", n); }
    public static String one(double d) { return show("double", d); }
    public static String one(Integer n) { return show("Integer", n); }
    public static String one(Number n) { return show("Number", n); }
    public static String one(Object any) { return show("Object", any); }

    public static String two(int first, long second) { return show("int, long", first, second); }
    public static String two(double first, double second) { return show("double, double", first, second); }
    public static String two(Object... all) { return show("Object...", all); }

    public static long sum(long first, long... more) {
        long sum = first;
        for (long n : more) {
            sum += n;
        }
        return sum;
    }

    @Override
    public String toString() {
        return chosen;
    }

    private static String show(String overload, Object... arguments) {
        return overload + " " + Show.value(arguments);
    }
}
