package programs.harm;

/** A test edits the LocalVariableTable of {@link #copy}, and relies on its four bytes of code. */
public final class OneLocal {
    private OneLocal() {}

    static int copy(int parameter) {
        int local = parameter;
        return local;
    }

    public static void main(String[] unused) {
        System.out.println(copy(4) + " " + copy(5));
    }
}
