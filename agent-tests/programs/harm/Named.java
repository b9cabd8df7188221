package programs.harm;

import java.util.Scanner;

/** For each line of input, prints the parameter names that reflection shows, and then the result of a call. */
public final class Named {
    Named(String owner) {}

    static int armed(int amount) { return 0; }
    static void unarmed(long account) {}

    public static void main(String[] unused) throws NoSuchMethodException {
        for (Scanner input = new Scanner(System.in); input.hasNextLine(); input.nextLine()) {
            System.out.println(Named.class.getDeclaredConstructor(String.class).getParameters()[0].getName()
                    + " " + Named.class.getDeclaredMethod("armed", int.class).getParameters()[0].getName()
                    + " " + Named.class.getDeclaredMethod("unarmed", long.class).getParameters()[0].getName()
                    + " " + armed(1));
        }
    }
}
