package tests.live;

import static tests.live.Target.SERVICE;

import harness.Check;
import harness.Child;
import harness.Engine;
import harness.Json;
import harness.Test;
import harness.TestCase;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** {@code apply} and {@code remove --tag}. */
public final class ApplyTest extends TestCase {
    private static final String NUMBER = SERVICE + ".number";
    private static final String GREET = SERVICE + ".greet";
    private static final String VERSIONS = "programs.live.Versions";

    @Test
    public void replacesTheRulesOfItsTagAndNoOthers() {
        Target target = new Target(this, java(SERVICE).options("control"));
        String odd = "a \"b\" \u00e9; $x";
        String other = GREET + " = \"other\" when arg0 == \"bob\"";
        target.ok("apply", "--tag", odd, "-f", rules("other", other));
        target.ok("apply", "-f", rules("drill.rules", "\ufeff# a drill\r", NUMBER + " = 7\r", GREET + " = \"one\""));
        target.expect("number", "7");
        target.expect("greet ann", "one");

        Json applied = target.json("apply", "-f", rules("drill.rules", NUMBER + " = 8"));
        Check.equal("drill.rules", applied.get("tag").string(), "tag");
        Check.equal("removed", applied.get("replaced").items().get(1).get("state").string(), "state of the old");
        Check.equal(Arrays.asList(other, NUMBER + " = 8"), target.inForce(), "rules");
        target.expect("number", "8");
        target.expect("greet ann", "hello ann");

        Check.contains(target.refused("remove", "--tag", "drill"), "no rule has the tag", "drill.rules");
        Check.equal(1, target.json("remove", "--tag", "drill.rules").items().size(), "rules removed");
        target.expect("number", "1");
        target.expect("greet bob", "other");
        target.ok("apply", "--tag", odd, "-f", rules("empty")).expectOutLine("removed", "other")
                .expectErrLine("warning", "empty has no rules");
        target.expect("greet bob", "hello bob");
    }

    @Test
    public void changesNothingIfOneRuleIsAtFault() {
        Target target = new Target(this, java(SERVICE).options("control"));
        target.ok("apply", "-f", rules("drill", NUMBER + " = 7"));
        String unfit = rules("drill", NUMBER + " = 8", GREET + " = 1", NUMBER + " = true");
        Check.contains(target.refused("apply", "-f", unfit), GREET + " = 1", NUMBER + " = true");
        Check.contains(target.refused("apply", "-f", rules("drill", NUMBER + " = 8", GREET + " = =")), "drill:2:");
        Check.contains(target.refused("apply", "-f", "absent"), "absent");
        String longRule = GREET + " = \"" + String.join("", Collections.nCopies(4000, "x")) + "\"";
        String tooMany = String.join("\n", Collections.nCopies(300, longRule));
        Check.contains(target.refused("apply", "-f", rules("drill", tooMany)), "1 MiB");
        target.run("apply", "--tag", "", "-f", rules("drill")).expectStatus(2);
        target.expect("number", "7");
        Check.equal(1, target.status().rules().size(), "rules in the report");
        target.ok("apply", "-f", rules("drill", NUMBER + " = 9"));
        target.expect("number", "9");
    }

    /** Under {@code auto} the classes would go from breakpoints to prologues as well, which has a gap of its own. */
    @Test(engines = {Engine.FORCE, Engine.PATCH})
    public void givesEachCallOneWholeSet() {
        Target target = new Target(this, java(VERSIONS).options("control"));
        for (int version = 1; version <= 12; version++) {
            target.ok("apply", "-f", rules("set",
                    VERSIONS + ".first = continue thread \"marking\" delay 1ms do mark(" + version + ")",
                    VERSIONS + ".first = " + version,
                    VERSIONS + "$Other.second = " + version + " for 4s"));
            target.expect("applied " + version, "seen");
        }
        target.expect("faults", "[]");
    }

    @Test(engines = Engine.AUTO)
    public void leavesOneSetAfterCommandsThatRace() {
        Target target = new Target(this, java(SERVICE).options("control"));
        List<Child> commands = new ArrayList<>();
        for (int value = 2; value < 8; value++) {
            String file = rules("set" + value, NUMBER + " = " + value, GREET + " = \"" + value + "\"");
            commands.add(earlyret("apply", target.pid, "--tag", "set", "-f", file).start());
        }
        commands.forEach(command -> command.finish().expectStatus(0));
        Check.equal(2, target.inForce().size(), "rules in force");
        target.expect("greet ann", target.child.ask("number"));
    }

    private String rules(String name, String... lines) {
        return file(name, lines).toString();
    }
}
