package tests.live;

import static tests.live.Target.SERVICE;

import harness.Check;
import harness.Engine;
import harness.Json;
import harness.Report;
import harness.Test;
import harness.TestCase;
import java.time.Duration;
import java.time.Instant;

/** What an operator is told: by {@code status}, by {@code add}, and in the log. */
public final class StatusTest extends TestCase {
    private static final String NUMBER = SERVICE + ".number";
    private static final String LATE = SERVICE + "$Late.name";

    @Test(engines = Engine.AUTO)
    public void showsTheVersionAndWhatIsLeft() {
        Target target = new Target(this, java(SERVICE).options("control"));
        long id = target.add(NUMBER + " = 7 times 3 for 2h");
        target.expect("number", "7");
        String version = earlyret("--version").run().out.trim().split(" ")[1];
        target.ok("status").expectOutLine("agent " + version).expectOutLine("2 time(s) left", "h", " left");
        Report status = target.status();
        Check.equal(version, status.json.get("agent_version").string(), "version");
        Check.equal(2, status.rule(id).json.get("times_left").number(), "times left");
        Check.equal(1, Duration.ofMillis(status.rule(id).json.get("millis_left").number()).toHours(), "hours left");
        target.remove(id);
        Check.lacks(target.ok("status", "--json").out, "_left");
    }

    @Test(engines = Engine.AUTO)
    public void saysWhichRuleShadowsWhich() {
        Target target = new Target(this, java(SERVICE).options("control"));
        long slow = target.add(NUMBER + " = proceed delay 1ms");
        target.ok("add", NUMBER + " = throw Error()").expectOutLine("shadowed by rule " + slow, "`continue`");
        target.ok("status").expectOutLine("shadowed by rule " + slow);
        target.remove(slow);
        Check.lacks(target.ok("status").out, "shadowed");
        target.ok("remove", "--all");

        String[][] shadowing = {
            {NUMBER + " = 7", SERVICE + ".n* = 8 when arg0 > 0"},
            {NUMBER + " = 7 when arg0 > 0 times 5", NUMBER + " = 8 when arg0 > 0 thread \"main\""},
            {NUMBER + " = 7 on throw", NUMBER + " = 8 on throw Error"},
            {NUMBER + " = 7", NUMBER + " = 8 on return"},
            {LATE + " = \"a\"", LATE + "() = \"b\""},
        };
        String[][] apart = {
            {NUMBER + " = continue delay 1ms", NUMBER + " = 8"},
            {NUMBER + " = 7 when arg0 > 0", NUMBER + " = 8"},
            {NUMBER + " = 7 chance 50%", NUMBER + " = 8"},
            {NUMBER + " = 7 after 1", NUMBER + " = 8"},
            {NUMBER + " = proceed", NUMBER + " = 8 on return"},
            {NUMBER + " = 7 in " + SERVICE + ".sumOfNumbers", NUMBER + " = 8 in " + SERVICE + ".answer"},
            {"java.util.ArrayList.toString = proceed", "java.util.HashSet.toString = proceed"},
        };
        for (String[][] pairs : new String[][][] {shadowing, apart}) {
            for (String[] pair : pairs) {
                Json rules = target.json("apply", "-f", file("pair", pair).toString()).get("rules");
                Json older = rules.items().get(0);
                Json newer = rules.items().get(1);
                Check.that(!older.has("shadowed_by"), "the older is shadowed: " + rules);
                Check.equal(pairs == shadowing ? older.get("id").number() : 0,
                        newer.has("shadowed_by") ? newer.get("shadowed_by").items().get(0).number() : 0, pair[0]);
            }
        }
    }

    @Test(engines = Engine.AUTO)
    public void logsEachChangeWithItsTimeUserTagAndExpiry() {
        Instant start = Instant.now().minusSeconds(1);
        Target target = new Target(this, java(SERVICE).options("control", "clock=+30d"));
        target.ok("apply", "--tag", "a\nb", "-f", file("drill", NUMBER + " = 7 for 1h").toString());
        target.remove(target.add(NUMBER + " = 8"));
        target.ok("clock", "real");
        String log = target.child.finish().expectStatus(0).err;
        String user = "uid=" + Proc.status("self", "Uid").split("\\s")[1] + " ";
        Check.equal(4, Check.linesWith(log, "earlyret: change: ", user).size(), "changes in the log");
        Check.lineWith(log, "tag=none expires=never removed", NUMBER + " = 8");

        String[] words = Check.lineWith(log, "tag=\"a\\nb\"", "added", NUMBER + " = 7").split(" ");
        Instant time = Instant.parse(words[2]);
        Check.that(time.isAfter(start) && time.isBefore(Instant.now()), "not the real time: " + time);
        Instant expiry = Instant.parse(words[5].replace("expires=", ""));
        Check.equal(1, Duration.between(time, expiry).plusMinutes(5).toHours(), "hours to the expiry");
    }
}
