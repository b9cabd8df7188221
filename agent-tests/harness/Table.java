package harness;

/**
 * {@link Cases} whose program is generated, so that a row holds the signature, the rule and the result together.
 * Each row gets its own static method, whose real body shows as {@link #REAL}.
 */
public final class Table {
    public static final String REAL = "real";

    private final TestCase test;
    private final String simpleName;
    private final String mainClass;
    private final Cases cases;
    private final StringBuilder source = new StringBuilder("package programs.generated;\n");
    private int members;

    /** The class's name must be unique among the tests, since it is compiled once a run. */
    public Table(TestCase test, String simpleName, String... imports) {
        this.test = test;
        this.simpleName = simpleName;
        mainClass = "programs.generated." + simpleName;
        cases = new Cases(mainClass);
        for (String name : imports) {
            source.append("import ").append(name).append(";\n");
        }
        source.append("public final class ").append(simpleName).append(" {\n");
        member("public static void main(String[] probes) { programs.support.Probes.run(" + simpleName
                + ".class, probes); }");
    }

    public Row row(String returnType, String action) {
        return row(returnType, "", action);
    }

    /** {@code action} is all that follows the rule's {@code =}. */
    public Row row(String returnType, String parameters, String action) {
        String name = "m" + members;
        member("static " + returnType + " " + name + "(" + parameters + ") { throw new programs.support.Real(); }");
        return new Row(name, parameters.isEmpty(), cases.rule("~." + name + " = " + action));
    }

    /** Adds any Java declaration to the class. */
    public void member(String declaration) {
        members++;
        source.append("    ").append(declaration).append('\n');
    }

    public Cases cases() {
        return cases;
    }

    public Programs compile() {
        return test.generated(simpleName, source + "}\n");
    }

    public Result run() {
        return cases.runOn(new Jvm(test, compile(), mainClass));
    }

    /** One method and its rule. */
    public final class Row {
        private final String method;
        private final boolean callable;
        private final Cases.Rule rule;

        private Row(String method, boolean callable, Cases.Rule rule) {
            this.method = method;
            this.callable = callable;
            this.rule = rule;
        }

        /** Calls a method without parameters. */
        public void gives(String expected) {
            rule.gives(method, expected).counts(1, 1);
        }

        /** Calls the method with these Java expressions. */
        public Row call(String arguments, String expected) {
            String probe = "call" + members;
            member("static Object " + probe + "() { return " + method + "(" + arguments + "); }");
            rule.gives(probe, expected);
            return this;
        }

        /** The rule's error holds the fragment. */
        public void failsWith(String errorFragment) {
            rule.reports(reported -> reported.expectError(errorFragment));
        }

        /** A call has not given the rule an error. */
        public void hasNoError() {
            rule.reports(reported -> Check.that(reported.json.get("error").isNull(), "an error: " + reported.json));
        }

        /** The error names the method and holds the fragments, and the method runs unchanged. */
        public void rejected(String... errorFragments) {
            rule.rejected(errorFragments).rejected(simpleName + "." + method);
            if (callable) {
                rule.gives(method, REAL);
            }
        }
    }
}
