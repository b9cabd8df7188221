package proof;

/** Gets patched for {@link Calls}. It also runs as class version 49, so it uses nothing newer. */
final class Subject {
    static int runs;

    static void nothing() {
        runs++;
    }

    static int narrow(boolean z, byte b, char c, short s) {
        return 1;
    }

    long full(long j, String first, float f, double d, String second, int i, String third) {
        return 1;
    }

    static float fivePrimitives(int i, long j, float f, double d, byte b) {
        return 1;
    }

    double fiveReferences(String a, String b, int i, String c, String d) {
        return 1;
    }

    static String[] array() {
        return null;
    }

    static String guarded() {
        try {
            return String.valueOf(runs);
        } catch (RuntimeException e) {
            return "caught";
        }
    }

    static int firstLine() {
        return new Throwable().getStackTrace()[0].getLineNumber();
    }

    static int countDown(int n) {
        do {
            n--;
        } while (n > 0);
        return n;
    }
}
