package mockito;

import driver.Child;
import driver.Rounds;
import java.io.IOException;
import programs.stubs.ManyTests;
import programs.stubs.Way;

/** 1,000 tests that each open and close a stub. The first thousand includes the library's start-up. */
enum Suite {
    ONE_METHOD("one static method", Way.RETURNS, 1, 0),
    ONE_METHOD_AMONG_MANY("one static method, 10,000 more classes", Way.RETURNS, 1, 10_000),
    OVERRIDABLE_AMONG_MANY("one overridable method, 10,000 more classes", Way.OVERRIDABLE, 1, 10_000),
    OTHER_THREAD("one overridable method, called on another thread", Way.OVERRIDABLE, 1, 0),
    ANSWERS("one static method, with `answers`", Way.ANSWERS, 1, 0),
    BY_LAMBDA("one static method, by `onMethod`", Way.BY_LAMBDA, 1, 0),
    CALL_SITE("one static method, with `in`", Way.AT_CALL_SITE, 1, 0),
    MANY_CLASSES("static methods of 1,000 classes", Way.RETURNS, 1000, 0),
    MANY_OVERRIDABLE_AMONG_MANY("overridable methods of 200 classes, 10,000 more", Way.OVERRIDABLE, 200, 10_000);

    private static final int ROUNDS = 3;
    private static final String TESTS = "1000";

    private final String label;
    private final Way way;
    private final int stubbedClasses;
    private final int otherClasses;

    Suite(String label, Way way, int stubbedClasses, int otherClasses) {
        this.label = label;
        this.way = way;
        this.stubbedClasses = stubbedClasses;
        this.otherClasses = otherClasses;
    }

    static void measure(Rounds rounds) throws IOException, InterruptedException {
        for (Suite suite : values()) {
            Comparison first = new Comparison();
            Comparison second = new Comparison();
            for (int round = 0; round < rounds.inPlaceOf(suite.isSlow() ? 1 : ROUNDS); round++) {
                for (Library library : Comparison.round()) {
                    try (Child jvm = suite.start(library)) {
                        first.add(library, millisOfTests(jvm));
                        second.add(library, millisOfTests(jvm));
                        jvm.finish();
                    }
                }
            }
            first.judge(1, "1,000 tests, " + suite.label, "ms");
            second.judge(1, "The same tests again", "ms");
        }
    }

    /** Each retransforms classes hundreds of times. */
    private boolean isSlow() {
        return stubbedClasses > 1 || way == Way.AT_CALL_SITE;
    }

    private Child start(Library library) throws IOException {
        return library.start(ManyTests.class, way, Integer.toString(stubbedClasses), Integer.toString(otherClasses),
                this == OTHER_THREAD ? "other" : "own");
    }

    private static double millisOfTests(Child jvm) throws IOException {
        return Double.parseDouble(jvm.ask(TESTS, "\\d+")) / 1e6;
    }
}
