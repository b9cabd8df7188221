package programs.differential;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import programs.support.Real;
import programs.support.Show;

/** Calls each method that has a rule, and its Java twin, with the same random arguments. */
public final class Twins {
    public static final int CALLS = 40;

    private Twins() {}

    /** The first difference of each pair that has one. */
    public static <T> List<String> differences(Class<T> owner, Function<Node, T> create, long seed)
            throws ReflectiveOperationException {
        Samples samples = new Samples(new Random(seed));
        Method[] methods = owner.getDeclaredMethods();
        Arrays.sort(methods, Comparator.comparing(Method::getName));
        List<String> differences = new ArrayList<>();
        for (Method twin : methods) {
            TwinOf of = twin.getAnnotation(TwinOf.class);
            if (of != null) {
                Method ruled = owner.getMethod(of.method(), twin.getParameterTypes());
                String difference = null;
                for (int call = 0; call < CALLS; call++) {
                    Node.fill(null, samples);
                    String found = compare(ruled, twin, create.apply((Node) samples.any(Node.class)), samples);
                    difference = difference == null ? found : difference;
                }
                if (difference != null) {
                    differences.add(of.method() + " = " + of.rule() + " " + difference);
                }
            }
        }
        return differences;
    }

    private static String compare(Method ruled, Method twin, Object self, Samples samples)
            throws IllegalAccessException {
        Object[] arguments = Arrays.stream(twin.getParameterTypes()).map(samples::any).toArray();
        String expected = outcome(twin, self, arguments);
        String actual = outcome(ruled, self, arguments);
        return expected.equals(actual) ? null : "on " + Show.value(arguments) + " gave " + actual + ", not " + expected;
    }

    private static String outcome(Method method, Object self, Object[] arguments) throws IllegalAccessException {
        try {
            return Show.value(method.invoke(self, arguments));
        } catch (InvocationTargetException thrown) {
            // Where Java throws, as on unboxing null, the rule's value fails and the real method runs.
            return Show.value(method.isAnnotationPresent(TwinOf.class) ? new Real() : thrown.getCause());
        }
    }
}
