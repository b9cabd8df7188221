package tests.live;

import harness.Check;
import harness.Engine;
import harness.Javac;
import harness.Jdk;
import harness.Json;
import harness.Jvm;
import harness.Result;
import harness.Test;
import harness.TestCase;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** {@code methods --pid} and {@code --dry-run}. */
public final class LookingTest extends TestCase {
    private static final String DEPOT = "programs.looking.Depot";
    private static final String UNTOUCHED = "counts 126, 0 retransformations, initialised false";

    @Test(engines = Engine.AUTO)
    public void methodsListsWhatTheClassPathWould() {
        Target target = new Target(this, depot());
        String jar = programs("programs.looking").jar.toString();
        // Two loaders have Shelf, and nothing has linked Dormant.
        for (String listed : rules("~.Shelf", "~.Crate.weigh", "~.Dormant.*", "java.io.File.get*Space")) {
            String expected = earlyret("methods", "--class-path", jar, listed).run().expectStatus(0).out;
            Check.equal(expected, methods(target, listed).expectStatus(0).out, listed);
        }
        Check.equal(4, Result.lines(methods(target, "programs.looking.*.count").out).size(), "methods named count");
        Json weigh = Json.parse(methods(target, DEPOT + ".Shelf.weigh(int)", "--json").out).items().get(0);
        Check.equal("(I)I", weigh.get("descriptor").string(), "the descriptor");
        Check.equal(Arrays.asList("grams"), weigh.get("parameter_names").strings(), "the parameters");

        methods(target, DEPOT + ".Shelf.wiegh").expectRefusal("did you mean", "weigh");
        methods(target, DEPOT + ".Unloaded.level").expectRefusal("Depot.Unloaded", "never loaded");
        methods(target, "programs.looking.Depto.main").expectRefusal("did you mean", DEPOT);
        methods(target, "**.*").expectRefusal("2000", "limit");
        methods(target, DEPOT, "--class-path", jar).expectStatus(2);
        target.expect("state", UNTOUCHED);
    }

    @Test(engines = {Engine.AUTO, Engine.PATCH})
    public void aDryRunChangesNothingAndAgreesWithAdd() {
        Target target = new Target(this, depot());
        List<String> rules = rules(
                "~.Store.count = 7",
                "~.Store.count = result + 1 on return",
                "~.Shelf.count = item.length() when item != null exact",
                "~.Shelf.* = 8",
                "~.Shelf.weigh = throw new java.io.IOException() chance 0.1",
                "~.Dormant.level = level + 1 when ~.Dormant.level() > 0",
                "~.Store.count = 9 in ~",
                "java.io.BufferedReader.readLine = proceed in programs.live.Conversation",
                "~.Unloaded.level = 1",
                "programs.looking.Depto.main = void",
                "~.Shelf.label = 1",
                "~.Shelf.wiegh = 1",
                "~.Shelf.checksum = 1");
        file("all.rules", rules.toArray(new String[0]));
        Result dry = target.run("apply", "-f", "all.rules", "--dry-run", "--json").expectStatus(1);
        List<Json> foreseen = Json.parse(dry.out).get("rules").items();
        for (int index = 0; index < rules.size(); index++) {
            String state = index < 8 ? "armed" : index < 10 ? "waiting" : "rejected";
            Check.equal(state, foreseen.get(index).get("state").string(), rules.get(index));
        }
        Check.contains(foreseen.get(0).get("methods").toString(), "Crate.count", "Pallet.count");
        Check.contains(foreseen.get(3).get("skipped").toString(), "Shelf.label", "Shelf.checksum");
        Check.contains(foreseen.get(4).get("warnings").toString(), "IOException", "outermost");
        Check.contains(foreseen.get(7).get("warnings").toString(), "is already in programs.live.Conversation.hold");
        target.expect("state", UNTOUCHED);
        Check.equal(0, target.status().rules().size(), "rules");
        Check.equal(1, target.add("absent.Type.method = 1"), "the first id");
        target.ok("remove", "--all");

        rules.forEach(rule -> expectAgreement(target, rule));
        Check.contains(Check.lineWith(target.child.finish().err, "earlyret:"), "added rule 1 ");
    }

    @Test(engines = Engine.AUTO)
    public void aDryRunForeseesWhatOnlyRewritingShows() {
        // There is room for a prologue, but not for a hook at each call.
        String calls = String.join("", Collections.nCopies(200, "a = Math.abs(a);"));
        String filler = String.join("", Collections.nCopies(10_650, "a += 999;"));
        Jvm jvm = depot().args("Large").classPath(Javac.compile(Collections.singletonList(
                file("Large.java", "class Large { static void run(int a) {" + calls + filler + "} }")),
                directory().resolve("large")));
        Target target = new Target(this, jvm);
        String rule = "java.lang.Math.abs = 1 in Large";
        target.run("add", rule, "--dry-run").expectStatus(1).expectOutLine("error:", "too large");
        expectAgreement(target, rule);
    }

    @Test(engines = Engine.AUTO)
    public void aDryRunSaysWhatWouldShadowARuleAndWhatWouldBeReplaced() {
        Target target = new Target(this, depot());
        target.add(DEPOT + ".Shelf.label = proceed");
        target.ok("add", DEPOT + ".Shelf.label = null", "--dry-run")
                .expectOutLine("2  would be armed", "label = null").expectOutLine("Depot$Shelf.label()")
                .expectOutLine("shadowed by rule 1", "`continue`").expectErrLine("nothing is changed");
        target.ok("add", "absent.Type.method = 1", "--dry-run").expectOutLine("would be waiting")
                .expectOutLine("absent.Type was never loaded");
        target.run("add", DEPOT + ".Shelf.label = 1", "--dry-run").expectStatus(1).expectOutLine("would be rejected")
                .expectOutLine("error:", "String");
        target.run("add", DEPOT + ".Shelf.label = = 1", "--dry-run").expectRefusal("^");
        target.run("add", DEPOT + ".Shelf.label = null", "--dry-run", "--hold").expectStatus(2);

        file("drill", DEPOT + ".Shelf.count = 7");
        target.ok("apply", "-f", "drill");
        file("drill", DEPOT + ".Shelf.count = 8", DEPOT + ".Shelf.count = 9");
        String out = target.ok("apply", "-f", "drill", "--dry-run").expectOutLine("2  would be replaced", "= 7")
                .expectOutLine("shadowed by rule 3").out;
        Check.equal(1, Check.linesWith(out, "shadowed").size(), "shadowed rules");
        Check.contains(target.child.ask("state"), "counts 776");
    }

    private static void expectAgreement(Target target, String rule) {
        Result dry = target.run("add", rule, "--dry-run", "--json");
        Json foreseen = Json.parse(dry.out).get("rules").items().get(0);
        Result added = target.run("add", rule, "--json").expectStatus(dry.status);
        if (added.status == 0) {
            Check.equal(Json.parse(added.out).toString(), foreseen.toString(), rule);
            target.ok("remove", "--all");
        } else {
            Check.contains(added.err, foreseen.get("error").string());
        }
    }

    private Jvm depot() {
        Jvm jvm = java(DEPOT).options("control");
        return Jdk.VERSION > 8 ? jvm.flags("--add-opens=java.base/java.lang=ALL-UNNAMED") : jvm;
    }

    private Result methods(Target target, String... arguments) {
        return earlyret("methods", "--pid", target.pid).args(arguments).run();
    }

    private static List<String> rules(String... texts) {
        return Arrays.stream(texts).map(text -> text.replace("~", DEPOT)).collect(Collectors.toList());
    }
}
