package programs.nesting;

import java.util.Scanner;
import java.util.function.IntSupplier;

/** Ways in which one call comes to two methods of the same name, and some that only look like it. */
public final class Overloads {
    private Overloads() {}

    static class Base {
        int inherited(int a) { return inherited(a, 0); }
        int inherited(int a, int b) { return 0; }
        int upwards(int a, int b) { return 0; }
        int handedOn(int a) { return 0; }
        int handedOn(int a, int b) { return 0; }
        int widened(int a) { return 0; }
    }

    static class Client extends Base {
        int direct(int a) { return direct(a, 0); }
        int direct(int a, int b) { return 0; }
        int helped(int a) { return help(a); }
        private int help(int a) { return helped(a, 0); }
        int helped(int a, int b) { return 0; }
        int retried(int a) { return retry(() -> retried(a, 0)); }
        int retried(int a, int b) { return 0; }
        int hidden(int a) { return hidden("" + a); }
        private int hidden(String a) { return 0; }
        static int shared(int a) { return shared(a, 0); }
        static int shared(int a, int b) { return 0; }
        int upwards(int a) { return upwards(a, 0); }
        int site(int a) { return site(a, 0); }
        int site(int a, int b) { return 0; }
        int starred(int a) { return starred(a, 0); }
        int starred(int a, int b) { return 0; }

        int apart(int a) { return 0; }
        int apart(int a, int b) { return 0; }
        int one(int a) { return one(a, 0); }
        int one(int a, int b) { return 0; }
        int cured(int a) { return cured(a, 0); }
        int cured(int a, int b) { return 0; }
        int innerSite(int a) { return innerSite(a, 0); }
        int innerSite(int a, int b) { return 0; }
        @Override int handedOn(int a) { return super.handedOn(a, 0); }
        @Override int widened(int a) { return widened(a, 0); }
        int widened(int a, int b) { return 0; }
    }

    static int retry(IntSupplier attempt) {
        return attempt.getAsInt();
    }

    /** Makes one call of each name for a line of input. */
    public static void main(String[] args) throws ClassNotFoundException {
        Class.forName(Client.class.getName());
        System.out.println("ready");
        for (Scanner in = new Scanner(System.in); in.hasNextLine(); in.nextLine()) {
            Client it = new Client();
            System.out.println(it.inherited(1) + it.direct(1) + it.helped(1) + it.retried(1) + it.hidden(1)
                    + Client.shared(1) + it.upwards(1) + it.site(1) + it.starred(1) + it.apart(1) + it.one(1)
                    + it.cured(1) + it.innerSite(1) + it.handedOn(1) + it.widened(1));
        }
    }
}
