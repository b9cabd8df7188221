package programs.modules;

/** Runs from a named module. Everything that a rule needs here is private. */
public final class Closed {
    private final int size = 3;

    private Closed() {}

    private enum Answer { REAL, FORCED }

    private static int number() { return 0; }
    private static Answer answer(Closed closed) { return Answer.REAL; }

    public static void main(String[] unused) {
        System.out.println(Closed.class.getModule().getName() + " " + number() + " " + answer(new Closed()));
    }
}
