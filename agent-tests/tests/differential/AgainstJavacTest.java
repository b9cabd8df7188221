package tests.differential;

import harness.Check;
import harness.Engine;
import harness.Jvm;
import harness.Report;
import harness.Table;
import harness.Test;
import harness.TestCase;
import java.util.List;
import java.util.Random;
import programs.differential.Samples;
import programs.differential.Twins;

/** Random rules give what the same expressions give when javac compiles them. */
public final class AgainstJavacTest extends TestCase {
    private static final long SEED = Long.parseLong(System.getenv().getOrDefault("EARLYRET_TEST_SEED", "1"));
    private static final int RULES = 300;

    private final Random random = new Random(SEED);
    private Table table;
    private String className;
    private int methods;

    @Test
    public void conditionsAgree() {
        startClass("RandomConditions");
        for (int i = 0; i < RULES; i++) {
            Scope scope = new Scope(random);
            // Half are single comparisons, whose errors no other operand can hide.
            Expression condition = new RandomConditions(scope).condition(i % 2 == 0 ? 0 : 1 + scope.below(3));
            addTwins("boolean", scope, "true when " + condition.rule, "return false;", condition.java);
        }
        expectShareFired(0.25, 0.75);
    }

    @Test
    public void valuesAgree() {
        startClass("RandomValues");
        for (int i = 0; i < RULES; i++) {
            Scope scope = new Scope(random);
            RandomValues values = new RandomValues(scope);
            Class<?> scalar = values.scalarType();
            Expression value = i % 5 == 0 ? values.list(Samples.boxed(scalar))
                    : i % 5 == 1 ? values.array(scalar, 1 + scope.below(2)) : values.fitting(scalar, 3);
            String type = value.type.getCanonicalName()
                    + (value.type == List.class ? "<" + Samples.boxed(scalar).getCanonicalName() + ">" : "");
            addTwins(type, scope, value.rule, "throw new programs.support.Real();", value.java);
        }
        expectShareFired(0.75, 1);
    }

    @Test(engines = Engine.AUTO)
    public void operatorsAgree() {
        startClass("RandomOperators");
        for (int i = 0; i < RULES; i++) {
            Scope scope = new Scope(random);
            Expression value = new RandomOperators(scope).anything(1 + i % 3);
            addTwins("Object", scope, value.rule, "throw new programs.support.Real();", value.java);
        }
        expectShareFired(0.75, 1);
    }

    private void startClass(String name) {
        className = name;
        table = new Table(this, name, "programs.differential.*");
        table.member("private final Node node;");
        table.member("private " + name + "(Node node) { this.node = node; }");
        table.member("static Object differences() throws Exception { return Twins.differences("
                + name + ".class, " + name + "::new, " + SEED + "L); }");
        table.cases().probe("differences", "[]");
    }

    private void addTwins(String returnType, Scope scope, String rule, String realBody, String java) {
        String name = "m" + ++methods;
        String parameters = "(" + scope.parameterList() + ")";
        table.member("public " + returnType + " " + name + parameters + " { " + realBody + " }");
        table.member("@SuppressWarnings({\"cast\", \"divzero\"})");
        table.member("@TwinOf(method = \"" + name + "\", rule = " + Literals.quote(rule, '"') + ")");
        table.member("public " + returnType + " java" + methods + parameters + " { return " + java + "; }");
        table.cases().ruleAsWritten("programs.generated." + className + "." + name + " = " + rule)
                .reports(reported -> Check.equal(Twins.CALLS, reported.calls(), "calls of " + rule));
    }

    /** Agreement would prove little if nearly every condition went one way, or most values failed. */
    private void expectShareFired(double least, double most) {
        // Without the warnings of rules that never fired, which would bury a failure.
        Jvm jvm = javaFrom(table.compile().jar, "programs.generated." + className).options("log=error");
        long fired = table.cases().runOn(jvm).report().rules().stream().mapToLong(Report.Rule::fired).sum();
        double share = fired / (double) (RULES * Twins.CALLS);
        Check.that(least <= share && share <= most, "the share of calls that fired is " + share);
    }
}
