package harness;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** One test method under one engine in one mode. */
final class Variant {
    final Class<? extends TestCase> type;
    final Method method;
    final Test test;
    final Engine engine;
    final Mode mode;

    private Variant(Class<? extends TestCase> type, Method method, Engine engine, Mode mode) {
        this.type = type;
        this.method = method;
        this.test = method.getAnnotation(Test.class);
        this.engine = engine;
        this.mode = mode;
    }

    /** The variants of a test method that apply to this JDK and platform. */
    static List<Variant> of(Class<? extends TestCase> type, Method method, Set<Mode> modes) {
        Test test = method.getAnnotation(Test.class);
        boolean applies = test.minJdk() <= Jdk.VERSION && Jdk.VERSION <= test.maxJdk()
                && Arrays.asList(test.platforms()).contains(Platform.CURRENT)
                && Arrays.stream(test.needs()).allMatch(library -> library.minJdk <= Jdk.VERSION);
        List<Variant> variants = new ArrayList<>();
        for (Mode mode : modes) {
            if (applies && mode.existsOnThisJdk() && (mode == Mode.DEFAULT || test.allModes())) {
                Arrays.stream(test.engines()).forEach(engine -> variants.add(new Variant(type, method, engine, mode)));
            }
        }
        return variants;
    }

    /** For example {@code basics.FirstRuleTest.changesTheResult[patch,xint]}. */
    @Override
    public String toString() {
        return type.getName().substring("tests.".length()) + "." + method.getName()
                + "[" + engine + (mode == Mode.DEFAULT ? "" : "," + mode) + "]";
    }
}
