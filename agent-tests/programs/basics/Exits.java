package programs.basics;

/** Greets, then ends as its argument says: with that exit status, or by an uncaught exception. */
public final class Exits {
    private Exits() {}

    public static void main(String[] how) {
        System.out.println(Greeter.greet("ann"));
        if (how[0].equals("throw")) {
            throw new IllegalStateException("uncaught");
        }
        System.exit(Integer.parseInt(how[0]));
    }
}
