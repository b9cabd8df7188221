package tests.differential;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import programs.differential.Node;
import programs.differential.Samples;

/** What one generated method can read. It gains a parameter whenever an expression wants one. */
final class Scope {
    static final List<Class<?>> NUMBERS =
            Arrays.asList(byte.class, short.class, char.class, int.class, long.class, float.class, double.class);

    private final Random random;
    private final List<Class<?>> parameters = new ArrayList<>();

    Scope(Random random) {
        this.random = random;
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean oneIn(int cases) {
        return below(cases) == 0;
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    String pickWord(String words) {
        return pick(Arrays.asList(words.split(" ")));
    }

    Class<?> sometimesBoxed(Class<?> type) {
        return oneIn(3) ? Samples.boxed(type) : type;
    }

    Expression literal(Class<?> type) {
        return Literals.of(new Samples(random).edge(type));
    }

    Expression argument(Class<?> type) {
        if (!parameters.contains(type) || !oneIn(4)) {
            parameters.add(type);
        }
        int index = parameters.lastIndexOf(type);
        return new Expression(type, (oneIn(2) ? "arg" : "p") + index, "p" + index);
    }

    /** An argument or a static field, which is what a value may read. */
    Expression variable(Class<?> type) {
        List<Field> fields = fields(type, true);
        if (fields.isEmpty() || !oneIn(3)) {
            return argument(type);
        }
        String name = Node.class.getName() + "." + pick(fields).getName();
        return new Expression(type, name, name + "()");
    }

    /** A variable, or a path of fields from one or from {@code this}, which is what a condition may read. */
    Expression path(Class<?> type) {
        List<Field> fields = fields(type, false);
        // A long path nearly always meets a null.
        if (!fields.isEmpty() && oneIn(type == Node.class ? 4 : 2)) {
            return path(Node.class).member(type, pick(fields).getName());
        }
        return type == Node.class && oneIn(3) ? new Expression(type, "this.node", "this.node") : variable(type);
    }

    String parameterList() {
        StringJoiner list = new StringJoiner(", ");
        for (int i = 0; i < parameters.size(); i++) {
            Class<?> type = parameters.get(i);
            list.add(type.getCanonicalName() + (type == List.class ? "<String>" : "") + " p" + i);
        }
        return list.toString();
    }

    private static List<Field> fields(Class<?> type, boolean isStatic) {
        return Arrays.stream(Node.fields())
                .filter(field -> field.getType() == type && Modifier.isStatic(field.getModifiers()) == isStatic)
                .collect(Collectors.toList());
    }
}
