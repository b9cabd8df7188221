package tests.differential;

import java.util.List;
import java.util.stream.Collectors;

/** One expression, written both in the rule language and in Java. */
final class Expression {
    final Class<?> type;
    final String rule;
    final String java;
    /** Java that is true if no null lies on the way to the value. */
    final String reachable;

    Expression(Class<?> type, String rule, String java) {
        this(type, rule, java, "true");
    }

    private Expression(Class<?> type, String rule, String java, String reachable) {
        this.type = type;
        this.rule = rule;
        this.java = java;
        this.reachable = reachable;
    }

    static Expression call(Class<?> type, String callee, List<Expression> arguments) {
        return new Expression(type, callee + "(" + rules(arguments) + ")", callee + "(" + javas(arguments) + ")");
    }

    static String rules(List<Expression> items) {
        return items.stream().map(item -> item.rule).collect(Collectors.joining(", "));
    }

    static String javas(List<Expression> items) {
        return items.stream().map(item -> item.java).collect(Collectors.joining(", "));
    }

    Expression member(Class<?> memberType, String name) {
        return new Expression(memberType, rule + "." + name, java + "." + name + (type.isArray() ? "" : "()"),
                reachable + " && " + notNull());
    }

    /** Java that is true if the value itself is not null. */
    String notNull() {
        return type.isPrimitive() ? "true" : java + " != null";
    }

    /** A rule converts to the type that is wanted without being told. */
    Expression as(Class<?> wanted) {
        return new Expression(wanted, rule, "((" + wanted.getCanonicalName() + ") (" + java + "))");
    }
}
