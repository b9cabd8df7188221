package speed;

import java.util.ArrayList;
import java.util.List;

/** The rules on one method, in earlyret's words and in Byteman's. Each gives what the caller counts as 7. */
enum Stub {
    CONSTANT("Subject.ofInt", Fires.ALWAYS, "", "true"),
    FOR("Subject.ofInt", Fires.ALWAYS, "for 1h", "getElapsedTimeFromTimer(\"stub\") < 3600000"),
    OPTIONAL("Subject.find", Fires.ALWAYS, "", "true"),
    INT("Subject.ofInt", Fires.ON_PROBE, "when arg0 == 42", "$1 == 42"),
    STRING("Subject.ofString", Fires.ON_PROBE, "when arg0 == \"admin\"", "\"admin\".equals($1)"),
    TWO_COMPARISONS("Subject.ofInt", Fires.ON_PROBE, "when arg0 < 0 || arg0 > 40", "$1 < 0 || $1 > 40"),
    FIELD("Subject.ofPrice", Fires.ON_PROBE, "when arg0.cents == 42", "$1.cents == 42"),
    // String.matches would have Byteman compile a regular expression on each call.
    MATCHES("Subject.ofString", Fires.ON_PROBE, "when arg0 matches \"adm*\"", "$1.startsWith(\"adm\")"),
    // Compiled by Byteman 4.0.20, nextDouble() < 0.0001 is never true.
    CHANCE("Subject.ofInt", Fires.AT_RANDOM, "chance 0.0001",
            "java.util.concurrent.ThreadLocalRandom.current().nextInt(10000) == 0"),
    EVERY("Subject.ofInt", Fires.IN_TURN, "every 10000", "incrementCounter(\"calls\") % 10000 == 0"),
    THREAD("Subject.ofInt", Fires.ON_PROBE, "thread \"admin-*\"",
            "Thread.currentThread().getName().startsWith(\"admin-\")"),
    TWO_RULES("Subject.ofInt", Fires.ON_PROBE, "when arg0 == 41", "$1 == 41", "when arg0 == 42", "$1 == 42"),
    FROM("Subject.ofInt", Fires.ON_PROBE, "from programs.HotCalls.probe",
            "callerEquals(\"programs.HotCalls.probe\", true, true, 1000)"),
    LAMBDA("Rate.of", Fires.ON_PROBE, "when arg0 == 42", "$1 == 42"),
    EXIT("Subject.ofInt", Fires.ON_PROBE, "on return when result == 142", "$! == 142"),
    // Byteman reads the caller's own argument, which it does faster than the call's.
    CALL_SITE("Subject.viaCall", Fires.ON_PROBE, "in programs.Subject.viaCall when arg0 == 42", "$1 == 42");

    enum Fires { ALWAYS, ON_PROBE, AT_RANDOM, IN_TURN }

    static final int VALUE = 7;
    /** One call in this many fires under {@code CHANCE} and {@code EVERY}. */
    private static final int RARITY = 10_000;

    final String method;
    final Fires fires;
    final List<String> rules = new ArrayList<>();
    final List<String> bytemanScript = new ArrayList<>();

    /** Each rule is a pair: earlyret's clause, then Byteman's condition. */
    Stub(String method, Fires fires, String... pairs) {
        this.method = method;
        this.fires = fires;
        String[] classAndName = method.split("\\.");
        String value = method.equals("Subject.find") ? "java.util.Optional.of(arg0)" : Integer.toString(VALUE);
        boolean isAtCall = pairs[0].startsWith("in ");
        String location = isAtCall ? "AT INVOKE ofInt" : pairs[0].startsWith("on return") ? "AT EXIT" : "AT ENTRY";
        for (int i = 0; i < pairs.length; i += 2) {
            rules.add(("programs." + (isAtCall ? "Subject.ofInt" : method) + " = " + value + " " + pairs[i]).trim());
            bytemanScript.add(String.join("\n", "RULE stub " + i, "CLASS programs." + classAndName[0],
                    "METHOD " + classAndName[1], location, "IF " + pairs[i + 1],
                    "DO return " + value.replace("arg0", "$1"), "ENDRULE"));
        }
    }

    /** Whether the stub may have fired that often. */
    boolean allows(long fired, long calls) {
        switch (fires) {
            case ALWAYS:
                return fired == calls;
            case ON_PROBE:
                return fired == 1;
            case IN_TURN:
                return fired == calls / RARITY;
            default:
                double mean = (double) calls / RARITY;
                return Math.abs(fired - mean) <= 6 * Math.sqrt(mean);
        }
    }
}
