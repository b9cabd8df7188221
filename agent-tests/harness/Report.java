package harness;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** The agent's JSON report. */
public final class Report {
    public final Json json;

    public Report(String text) {
        json = Json.parse(text);
    }

    public String engine() {
        return json.get("engine").string();
    }

    public List<Rule> rules() {
        return json.get("rules").items().stream().map(Rule::new).collect(Collectors.toList());
    }

    /** Rules are numbered from 1 in the order that they were given. */
    public Rule rule(long id) {
        return json.get("rules").items().stream()
                .filter(rule -> rule.get("id").number() == id)
                .map(Rule::new)
                .findFirst()
                .orElseThrow(() -> new AssertionError("no rule " + id + " in " + json));
    }

    /** One rule's entry. */
    public static final class Rule {
        public final Json json;

        Rule(Json json) {
            this.json = json;
        }

        public long calls() {
            return json.get("calls").number();
        }

        public long fired() {
            return json.get("fired").number();
        }

        public Rule expectState(String state) {
            Check.equal(state, json.get("state").string(), "state of " + json);
            return this;
        }

        public Rule expectCounts(long calls, long fired) {
            Check.equal(calls, calls(), "calls of " + json);
            return expectFired(fired);
        }

        public Rule expectFired(long fired) {
            Check.equal(fired, fired(), "fired of " + json);
            return this;
        }

        /** The error holds all the fragments. */
        public Rule expectError(String... fragments) {
            Check.that(!json.get("error").isNull(), "no error in " + json);
            Check.contains(json.get("error").string(), fragments);
            return this;
        }

        public Rule expectRejected(String... errorFragments) {
            return expectState("rejected").expectFired(0).expectError(errorFragments);
        }

        /** One entry of {@code skipped} holds all the fragments. */
        public Rule expectSkipped(String... fragments) {
            Check.lineWith(String.join("\n", json.get("skipped").strings()), fragments);
            return this;
        }

        /** The rule covers exactly these methods, in any order. */
        public Rule expectMethods(String... methods) {
            Check.sameItems(Arrays.asList(methods), json.get("methods").strings(), "methods of " + json);
            return this;
        }

        /** Whether the rule has sites, and all are served this way. */
        public boolean isServedBy(How how) {
            List<Json> sites = json.get("sites").items();
            return !sites.isEmpty() && sites.stream().allMatch(site -> site.get("how").string().equals(how.toString()));
        }

        /** All the sites are served this way, and their counts add up to the rule's. */
        public Rule expectServedBy(How how) {
            Check.that(isServedBy(how), "not served by " + how + ": " + json);
            return expectCounts(sumOverSites("calls"), sumOverSites("fired"));
        }

        /** Just one site's method holds the fragment, and that site has these values. */
        public Rule expectSite(String methodFragment, How how, long calls, long fired) {
            List<String> found = json.get("sites").items().stream()
                    .filter(site -> site.get("method").string().contains(methodFragment))
                    .map(site -> site.get("how").string() + " " + site.get("calls") + " " + site.get("fired"))
                    .collect(Collectors.toList());
            Check.equal(Collections.singletonList(how + " " + calls + " " + fired), found,
                    "how, calls and fired at " + methodFragment + " in " + json);
            return this;
        }

        private long sumOverSites(String count) {
            return json.get("sites").items().stream().mapToLong(site -> site.get(count).number()).sum();
        }
    }
}
