package programs.basics;

/** For a switch on an enum, ecj adds a synthetic method that maps each ordinal to its case. */
public final class Switches {
    private Switches() {}

    enum Light { OFF, RED, GREEN }

    public static void main(String[] unused) {
        for (Light light : Light.values()) {
            switch (light) {
                case OFF:
                    System.out.println("dark");
                    break;
                case RED:
                    System.out.println("stop");
                    break;
                default:
                    System.out.println("go");
            }
        }
    }
}
