package acme;

/** The code under test. Each method after the first is run in only one way, which its coverage must show. */
public final class Shop {
    private Shop() {}

    public static int price(int item) {
        return 100 + item;
    }

    static String onlyStubbed() {
        return "real";
    }

    static String runBeforeAStub() {
        return "real";
    }

    static String runBesideAStub() {
        return "real";
    }

    static String runAfterAStub() {
        return "real";
    }

    static String runByProceed() {
        return "real";
    }

    static String runWhenTheConditionFails(int item) {
        return "real";
    }
}
