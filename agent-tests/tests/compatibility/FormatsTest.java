package tests.compatibility;

import harness.Check;
import harness.Disk;
import harness.Json;
import harness.Report;
import harness.Result;
import harness.Test;
import harness.TestCase;
import java.nio.file.Path;

/** A saved rule file keeps its meaning, and the report keeps every field that a saved one has. */
public final class FormatsTest extends TestCase {
    @Test
    public void versionOneStillHolds() {
        Path folder = sources().resolve("tests/compatibility");
        Result result = java("programs.compatibility.Store").rules(Disk.read(folder.resolve("version-1.rules"))).run();
        result.expectOut("false", "5000000000L", "1L", "Optional.empty", "Optional[ann]", "[1L, 255L]", "SECONDS",
                "[real, threw java.lang.IllegalStateException: disk gone, real]", "a,b = c; 100% #1", "1", "(byte) 1",
                "true", "real");

        Report saved = new Report(Disk.read(folder.resolve("version-1.json")));
        Report now = result.report();
        Check.equal(saved.json.get("version").number(), now.json.get("version").number(), "version");
        Check.that(now.json.get("pid").number() > 0, "no pid");
        Check.equal(engine().reported(), now.engine(), "engine");
        Check.equal(saved.rules().size(), now.rules().size(), "rules");
        for (int id = 1; id <= saved.rules().size(); id++) {
            Json old = saved.rule(id).json;
            for (String key : old.keys()) {
                Check.equal(promised(old, key), promised(now.rule(id).json, key), key + " of rule " + id);
            }
        }
    }

    /** A field's value without the wording of messages, which is free to change. */
    private static Object promised(Json rule, String key) {
        Json value = rule.get(key);
        switch (key) {
            case "id":
            case "calls":
            case "fired":
                return value.number();
            case "methods":
                return value.strings();
            case "skipped":
                return value.strings().size();
            case "error":
            case "why_never_fired":
                return value.isNull() || value.string().isEmpty();
            default:
                return value.string();
        }
    }
}
