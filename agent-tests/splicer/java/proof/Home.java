package proof;

/** Prints where the runtime is. */
public final class Home {
    private Home() {}

    public static void main(String[] args) {
        System.out.println(System.getProperty("java.home"));
    }
}
