package programs.values;

/** Prints which constructor, factory or field it came from. */
public class Made {
    public static final Made SHARED = new Made("shared", 0);
    public static final int LIMIT = 99;

    private final String how;

    public Made() {
        this("()", 0);
    }

    public Made(int unused) {
        this("int", 0);
    }

    public Made(long unused) {
        this("long", 0);
    }

    public Made(double unused) {
        this("double", 0);
    }

    public Made(Object unused) {
        this("Object", 0);
    }

    public Made(String unused) {
        this("String", 0);
    }

    private Made(String how, int unused) {
        this.how = how;
    }

    public static String widen(long value) {
        return "long " + value;
    }

    public static String widen(Integer value) {
        return "Integer " + value;
    }

    public static String box(Object value) {
        return value.getClass().getSimpleName();
    }

    public static String box(int... values) {
        return values.length + " varargs";
    }

    public static String ambiguous(String text) {
        return text;
    }

    public static String ambiguous(Integer number) {
        return number.toString();
    }

    public String notStatic() {
        return how;
    }

    @Override
    public String toString() {
        return "made by " + how;
    }
}
