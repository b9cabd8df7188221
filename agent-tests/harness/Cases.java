package harness;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * Many rules and calls in one child JVM, whose main class hands its arguments to {@code programs.support.Probes}.
 * A probe is a static method of that class without parameters. In rules and method names, {@code ~} is that class.
 */
public final class Cases {
    private final String mainClass;
    private final List<Rule> rules = new ArrayList<>();
    private final List<String> probes = new ArrayList<>();
    private final List<Consumer<List<String>>> outputChecks = new ArrayList<>();

    public Cases(String mainClass) {
        this.mainClass = mainClass;
    }

    /** Adds a rule that must not be rejected, unless {@link Rule#rejected} says so. */
    public Rule rule(String text) {
        return ruleAsWritten(expand(text));
    }

    /** For a rule in which {@code ~} is the operator. */
    public Rule ruleAsWritten(String text) {
        Rule rule = new Rule(text, rules.size() + 1);
        rules.add(rule);
        return rule;
    }

    /** Runs a probe, after those added before it, and expects its result as {@code programs.support.Show} prints it. */
    public void probe(String name, String expected) {
        addProbe(name, expected, name);
    }

    public List<String> ruleTexts() {
        List<String> texts = new ArrayList<>();
        rules.forEach(rule -> texts.add(rule.text));
        return texts;
    }

    public Result runOn(Jvm jvm) {
        Result result = jvm.rules(ruleTexts()).args(probes.toArray(new String[0])).run();
        List<String> lines = Result.lines(result.out);
        Check.equal(probes.size(), lines.size(), "lines of output");
        List<Runnable> checks = new ArrayList<>();
        outputChecks.forEach(check -> checks.add(() -> check.accept(lines)));
        List<Report.Rule> reported = result.report().rules();
        Check.equal(rules.size(), reported.size(), "rules in the report");
        rules.forEach(rule -> checks.add(() -> rule.verify(reported.get(rule.id - 1))));
        Check.all(checks);
        return result;
    }

    private void addProbe(String name, String expected, String description) {
        int line = probes.size();
        probes.add(name);
        outputChecks.add(lines -> Check.equal(name + ": " + expected, lines.get(line), description));
    }

    private String expand(String text) {
        return text.replace("~", mainClass);
    }

    /** What the report must say of one rule at exit. */
    public final class Rule {
        private final String text;
        private final int id;
        private final List<Consumer<Report.Rule>> checks = new ArrayList<>();
        private boolean rejected;

        private Rule(String text, int id) {
            this.text = text;
            this.id = id;
        }

        /** Like {@link Cases#probe}, and a failure names this rule. */
        public Rule gives(String probe, String expected) {
            addProbe(probe, expected, text);
            return this;
        }

        public Rule counts(long calls, long fired) {
            return reports(rule -> rule.expectCounts(calls, fired));
        }

        public Rule fired(long fired) {
            return reports(rule -> rule.expectFired(fired));
        }

        public Rule state(String state) {
            return reports(rule -> rule.expectState(state));
        }

        public Rule covers(String... methods) {
            String[] names = Arrays.stream(methods).map(Cases.this::expand).toArray(String[]::new);
            return reports(rule -> rule.expectMethods(names));
        }

        public Rule servedBy(How how) {
            return reports(rule -> rule.expectServedBy(how));
        }

        public Rule skips(String... fragments) {
            return reports(rule -> rule.expectSkipped(fragments));
        }

        public Rule neverFired(String... reasonFragments) {
            return reports(rule -> Check.contains(rule.json.get("why_never_fired").string(), reasonFragments));
        }

        public Rule rejected(String... errorFragments) {
            rejected = true;
            return reports(rule -> rule.expectRejected(errorFragments));
        }

        public Rule reports(Consumer<Report.Rule> check) {
            checks.add(check);
            return this;
        }

        private void verify(Report.Rule reported) {
            Check.equal(id, reported.json.get("id").number(), "id of " + text);
            String state = reported.json.get("state").string();
            Check.that(rejected || !state.equals("rejected"), "rejected: " + reported.json);
            checks.forEach(check -> check.accept(reported));
        }
    }
}
