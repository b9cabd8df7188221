package tests.differential;

import java.util.Arrays;
import java.util.List;

/** Makes values out of operators, with only the parentheses that Java needs. It leaves their exact types to javac. */
final class RandomOperators {
    private static final List<Class<?>> INTEGERS = Scope.NUMBERS.subList(0, 5);
    /** From the loosest to the tightest. */
    private static final List<String> LEVELS = Arrays.asList(
            "?:", "||", "&&", "|", "^", "&", "== !=", "< <= > >= instanceof", "<< >> >>>", "+ -", "* / %", "unary");
    private static final int UNARY = LEVELS.size() - 1;

    private final Scope scope;

    RandomOperators(Scope scope) {
        this.scope = scope;
    }

    Expression anything(int depth) {
        return any(depth).expression;
    }

    private Term any(int depth) {
        int kind = scope.below(6);
        return kind == 0 ? text(depth) : kind == 1 ? truth(depth) : number(depth, kind < 4);
    }

    /** It is never a constant, unless that is made of whole numbers and arithmetic alone. */
    private Term number(int depth, boolean isWhole) {
        Class<?> type = scope.pick(isWhole ? INTEGERS : Scope.NUMBERS);
        switch (depth <= 0 ? 0 : scope.below(10)) {
            case 0:
                return atom(scope.oneIn(6) ? scope.path(type)
                        : scope.variable(scope.oneIn(2) ? type : scope.sometimesBoxed(type)));
            case 1:
                return prefix(scope.pickWord("+ - ~"), number(depth - 1, true));
            case 2:
                return prefix("(" + type + ")", prefix(scope.pickWord("+ -"), number(depth - 1, false)));
            case 3:
                return choice(truth(depth - 1), number(depth - 1, isWhole), numberOrLiteral(depth - 1, isWhole));
            case 4:
                return infix(number(depth - 1, true), scope.pickWord("<< >> >>>"), numberOrLiteral(depth - 1, true));
            case 5:
                return infix(numberOrLiteral(depth - 1, true), scope.pickWord("& | ^"), number(depth - 1, true));
            case 6:
                return scope.oneIn(2) ? postfix(text(depth - 1), "." + scope.pickWord("length hashCode") + "()")
                        : postfix(atom(scope.argument(int[].class)), "[" + scope.below(2) + "]");
            default:
                return infix(number(depth - 1, isWhole), scope.pickWord("+ - * / %"),
                        numberOrLiteral(depth - 1, isWhole));
        }
    }

    private Term numberOrLiteral(int depth, boolean isWhole) {
        return scope.oneIn(2) ? number(depth, isWhole) : scope.oneIn(3) ? constant(2)
                : literal(scope.pick(isWhole ? INTEGERS : Scope.NUMBERS));
    }

    private Term constant(int depth) {
        if (depth == 0) {
            return literal(scope.pick(INTEGERS));
        }
        return scope.oneIn(5) ? prefix(scope.pickWord("- ~"), constant(depth - 1)) : infix(constant(depth - 1),
                scope.pickWord("+ - * / % << >> >>> & | ^"), constant(scope.below(depth)));
    }

    private Term truth(int depth) {
        switch (depth <= 0 ? 0 : scope.below(6)) {
            case 0:
                return atom(scope.argument(boolean.class));
            case 1:
                return prefix("!", truth(depth - 1));
            case 2:
            case 3:
                return infix(truth(depth - 1), scope.pickWord("&& || & | ^ == !="), truth(depth - 1));
            case 4:
                String type = scope.pickWord("Number Integer CharSequence Character");
                return infix(prefix("(Object)", postfix(any(depth - 1), "")), "instanceof",
                        atom(new Expression(Class.class, type, type)));
            default:
                // The sign unboxes, since a rule compares a null box where Java would throw.
                return infix(prefix("+", number(depth - 1, false)), scope.pickWord("== != < <= > >="),
                        prefix("-", number(depth - 1, false)));
        }
    }

    private Term text(int depth) {
        switch (depth <= 0 ? 0 : scope.below(6)) {
            case 0:
                return atom(scope.variable(String.class));
            case 1:
                return postfix(text(depth - 1), "." + scope.pickWord("trim() toUpperCase() replace('a','b')"));
            case 2:
                return choice(truth(depth - 1), text(depth - 1), literal(String.class));
            case 3:
                return infix(any(depth - 1), "+", text(depth - 1));
            default:
                return infix(text(depth - 1), "+", any(depth - 1));
        }
    }

    private Term literal(Class<?> type) {
        return new Term(scope.literal(type), type == String.class ? LEVELS.size() : UNARY);
    }

    private static Term atom(Expression expression) {
        return new Term(expression, LEVELS.size());
    }

    private static Term prefix(String operator, Term operand) {
        return join(UNARY, operator + " %s", operand.atLeast(UNARY));
    }

    private static Term postfix(Term operand, String suffix) {
        return join(LEVELS.size(), "%s" + suffix, operand.atLeast(LEVELS.size()));
    }

    private static Term infix(Term left, String operator, Term right) {
        int level = 0;
        while (!Arrays.asList(LEVELS.get(level).split(" ")).contains(operator)) {
            level++;
        }
        return join(level, "%s " + operator.replace("%", "%%") + " %s", left.atLeast(level), right.atLeast(level + 1));
    }

    private static Term choice(Term test, Term one, Term other) {
        return join(0, "%s ? %s : %s", test.atLeast(1), one, other);
    }

    private static Term join(int level, String form, Term... parts) {
        String rule = String.format(form, Arrays.stream(parts).map(part -> part.expression.rule).toArray());
        String java = String.format(form, Arrays.stream(parts).map(part -> part.expression.java).toArray());
        return new Term(new Expression(Object.class, rule, java), level);
    }

    private static final class Term {
        final Expression expression;
        final int level;

        Term(Expression expression, int level) {
            this.expression = expression;
            this.level = level;
        }

        Term atLeast(int wanted) {
            return level >= wanted ? this : join(LEVELS.size(), "(%s)", this);
        }
    }
}
