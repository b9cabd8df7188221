package tests.differential;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import programs.differential.Node;
import programs.differential.Samples;

/** Makes conditions. Their Java spells out what the manual says of nulls and of equality by value. */
final class RandomConditions {
    private final Scope scope;

    RandomConditions(Scope scope) {
        this.scope = scope;
    }

    Expression condition(int depth) {
        if (depth == 0) {
            return comparison();
        }
        Expression first = condition(scope.below(depth));
        if (scope.oneIn(4)) {
            return new Expression(boolean.class, "!(" + first.rule + ")", "!(" + first.java + ")");
        }
        // Without brackets, both languages must find the same precedence.
        String form = scope.pickWord("%s&&%s %s||%s (%s)&&(%s) (%s)||(%s)").replaceAll("&&|\\|\\|", " $0 ");
        Expression second = condition(depth - 1);
        return new Expression(boolean.class, String.format(form, first.rule, second.rule),
                String.format(form, first.java, second.java));
    }

    private Expression comparison() {
        switch (scope.below(12)) {
            case 0:
                return flag();
            case 1:
                return byValue(scope.pick(
                        Arrays.asList(String.class, Thread.State.class, boolean.class, Boolean.class)));
            case 2:
                return withNull();
            case 3:
                return length();
            case 4:
                return substring();
            case 5:
                return element();
            case 6:
                return glob();
            default:
                return numbers();
        }
    }

    private Expression flag() {
        Expression flag = scope.path(scope.sometimesBoxed(boolean.class));
        return new Expression(boolean.class, flag.rule,
                "(" + flag.reachable + " && " + flag.notNull() + " && " + flag.java + ")");
    }

    private Expression byValue(Class<?> type) {
        Expression left = scope.path(type);
        Expression right = scope.oneIn(2) ? scope.literal(type) : scope.path(type);
        String operator = scope.pickWord("== !=");
        return compare(left, operator, right,
                (operator.equals("==") ? "" : "!") + "java.util.Objects.equals(" + left.java + ", " + right.java + ")");
    }

    private Expression withNull() {
        Expression left = scope.path(scope.pick(Arrays.asList(Node.class, String.class, Long.class, int[].class)));
        String operator = scope.pickWord("== !=");
        return compare(left, operator, new Expression(Object.class, "null", "null"), left.java + operator + "null");
    }

    private Expression length() {
        Expression length = scope.path(scope.pick(Arrays.asList(String.class, int[].class, String[].class)))
                .member(int.class, "length");
        return ordered(length, Literals.of(scope.below(4)));
    }

    private Expression substring() {
        Expression text = scope.path(String.class);
        Class<?> type = scope.oneIn(3) ? char.class : String.class;
        Expression part = scope.oneIn(3) ? scope.path(type) : scope.literal(type);
        return compare(text, "contains", part,
                text.notNull() + " && " + part.notNull() + " && " + text.java + ".indexOf(" + part.java + ") >= 0");
    }

    private Expression element() {
        Class<?> type = scope.pick(Arrays.asList(int.class, long.class, double.class, String.class));
        boolean inList = type == String.class && scope.oneIn(2);
        Expression all = scope.path(inList ? List.class : Array.newInstance(type, 0).getClass());
        Expression wanted = scope.literal(type);
        String stream = inList ? all.java + ".stream()" : "java.util.Arrays.stream(" + all.java + ")";
        return compare(all, "contains", wanted, all.notNull() + " && " + stream + ".anyMatch(e -> "
                + wanted.java + (type == String.class ? ".equals(e))" : " == e)"));
    }

    private Expression glob() {
        StringBuilder glob = new StringBuilder();
        for (int left = 1 + scope.below(3); left > 0; left--) {
            glob.append(scope.pickWord("* * ? a a b ."));
        }
        String regex = "(?s)" + glob.toString().replace(".", "[.]").replace("?", ".").replace("*", ".*");
        Expression text = scope.path(String.class);
        return compare(text, "matches", Literals.of(glob.toString()),
                text.notNull() + " && " + text.java + ".matches(\"" + regex + "\")");
    }

    private Expression numbers() {
        Expression read = scope.path(scope.sometimesBoxed(scope.pick(Scope.NUMBERS)));
        Class<?> otherType = scope.oneIn(3) ? read.type : scope.sometimesBoxed(scope.pick(Scope.NUMBERS));
        Expression other = scope.oneIn(2) ? scope.path(otherType) : literalBeside(read, otherType);
        return scope.oneIn(4) ? ordered(other, read) : ordered(read, other);
    }

    /** Unlike Java, a rule takes a decimal literal beside a float as a float. */
    private Expression literalBeside(Expression read, Class<?> type) {
        if (Samples.unboxed(read.type) != float.class || Samples.unboxed(type) != double.class) {
            return scope.literal(type);
        }
        Expression literal = scope.literal(float.class);
        return new Expression(float.class, literal.rule.replaceFirst("f$", ""), literal.java);
    }

    /** A null box equals only another, and is neither less nor greater than anything. */
    private Expression ordered(Expression left, Expression right) {
        // The manual does not say whether one null is at most another.
        boolean bothBoxes = !left.type.isPrimitive() && !right.type.isPrimitive();
        String operator = scope.pickWord(bothBoxes ? "== != < >" : "== != < <= > >=");
        String bothNull = "(!(" + left.notNull() + ") && !(" + right.notNull() + "))";
        String withANull = operator.equals("==") ? bothNull : operator.equals("!=") ? "!" + bothNull : "false";
        return compare(left, operator, right, left.notNull() + " && " + right.notNull() + " ? "
                + left.as(Samples.unboxed(left.type)).java + operator + right.as(Samples.unboxed(right.type)).java
                + " : " + withANull);
    }

    private static Expression compare(Expression left, String operator, Expression right, String java) {
        return new Expression(boolean.class, left.rule + " " + operator + " " + right.rule,
                "(" + left.reachable + " && " + right.reachable + " && (" + java + "))");
    }
}
