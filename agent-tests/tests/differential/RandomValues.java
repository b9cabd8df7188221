package tests.differential;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import programs.differential.Overloads;
import programs.differential.Samples;

/** Makes values. Their Java leaves widening, boxing and the choice of overloads to javac. */
final class RandomValues {
    private static final String OVERLOADS = Overloads.class.getName();

    private final Scope scope;

    RandomValues(Scope scope) {
        this.scope = scope;
    }

    /** A type to return, or to be the element of an array or a list. */
    Class<?> scalarType() {
        return scope.oneIn(2) ? scope.sometimesBoxed(scope.pick(Scope.NUMBERS)) : scope.pick(Arrays.asList(
                boolean.class, Boolean.class, String.class, String.class, Thread.State.class, Object.class));
    }

    Expression array(Class<?> element, int dimensions) {
        Class<?> type = Array.newInstance(element, new int[dimensions]).getClass();
        List<Expression> items = several(() -> dimensions == 1 ? fitting(element, 1) : array(element, dimensions - 1));
        return new Expression(type, "[" + Expression.rules(items) + "]",
                "new " + type.getCanonicalName() + " {" + Expression.javas(items) + "}");
    }

    Expression list(Class<?> element) {
        Expression array = array(element, 1);
        return new Expression(List.class, array.rule, "java.util.Arrays.asList(" + array.java + ")");
    }

    /** A value where this type is wanted: as the method's result, or as an element. */
    Expression fitting(Class<?> type, int depth) {
        if (!type.isPrimitive() && scope.oneIn(10)) {
            return new Expression(type, "null", "null").as(type);
        } else if (type == Object.class) {
            return anything(depth).as(type);
        } else if (scope.oneIn(4)) {
            // Unlike Java, a rule also narrows or widens a literal on its way into a box.
            Class<?> plain = Samples.unboxed(type);
            return scope.literal(Scope.NUMBERS.indexOf(plain) > 3 && scope.oneIn(3) ? short.class : plain)
                    .as(plain).as(type);
        } else if (type.isPrimitive()) {
            return exactly(scope.sometimesBoxed(widensTo(type)), depth).as(type);
        }
        return exactly(scope.sometimesBoxed(Samples.unboxed(type)), depth).as(type);
    }

    private Expression anything(int depth) {
        Class<?> type = scalarType();
        if (type == Object.class) {
            return Expression.call(Overloads.class, "new " + OVERLOADS, Arrays.asList(anything(depth - 1)));
        }
        return scope.oneIn(3) ? scope.literal(type) : exactly(type, depth);
    }

    /** Not a literal, and of just this static type. */
    private Expression exactly(Class<?> type, int depth) {
        Class<?> plain = Samples.unboxed(type);
        if (depth <= 0 || scope.oneIn(4)) {
            return scope.variable(type);
        } else if (type != plain) {
            return Expression.call(type, type.getSimpleName() + ".valueOf", Arrays.asList(exactly(plain, depth - 1)));
        } else if (type == String.class) {
            return scope.oneIn(2) ? Expression.call(type, OVERLOADS + ".one", Arrays.asList(anything(depth - 1)))
                    : Expression.call(type, OVERLOADS + ".two", several(() -> anything(depth - 1)));
        } else if (type == long.class && scope.oneIn(2)) {
            List<Expression> terms = several(() -> operand(long.class, depth - 1));
            terms.add(operand(long.class, depth - 1));
            return Expression.call(type, OVERLOADS + ".sum", terms);
        } else if (Scope.NUMBERS.indexOf(type) >= Scope.NUMBERS.indexOf(int.class)) {
            return Expression.call(type, "Math." + scope.pickWord("min max"),
                    Arrays.asList(exactly(type, depth - 1), operand(type, depth - 1)));
        }
        return scope.variable(type);
    }

    /** An argument that Java would pass for a parameter of this numeric type. */
    private Expression operand(Class<?> type, int depth) {
        Class<?> narrower = widensTo(type);
        // Among variable arguments, as in an array, a character literal does not fit a number.
        return narrower != char.class && scope.oneIn(3) ? scope.literal(narrower)
                : exactly(scope.sometimesBoxed(narrower), depth);
    }

    private Class<?> widensTo(Class<?> type) {
        return type == boolean.class || type == char.class ? type
                : Scope.NUMBERS.get(scope.below(Scope.NUMBERS.indexOf(type) + 1));
    }

    private List<Expression> several(Supplier<Expression> item) {
        List<Expression> items = new ArrayList<>();
        for (int left = scope.below(4); left > 0; left--) {
            items.add(item.get());
        }
        return items;
    }
}
