package speed;

import static speed.Contender.AUTO;
import static speed.Contender.BARE;
import static speed.Contender.BYTEMAN;
import static speed.Contender.BYTE_BUDDY;
import static speed.Contender.FORCE;
import static speed.Contender.PATCH;
import static speed.Contender.UNTOUCHED;

/** A stub in a setting, with the contenders whose calls are timed there. */
enum CallRow {
    CONSTANT("constant", "Fires: a constant", Stub.CONSTANT, Setting.PLAIN, Contender.values()),
    FOR("for", "Fires: `for 1h`", Stub.FOR),
    OPTIONAL("optional", "Fires: `Optional.of(arg0)`", Stub.OPTIONAL),
    DEEP("deep", "Fires: 500 frames deep", Stub.CONSTANT, Setting.FRAMES_500, BARE, FORCE),
    INT("false-int", "False: an int", Stub.INT, Setting.PLAIN, UNTOUCHED, BYTE_BUDDY, BYTEMAN, AUTO, FORCE, PATCH),
    STRING("false-string", "False: a String", Stub.STRING),
    TWO_COMPARISONS("two-comparisons", "False: two comparisons", Stub.TWO_COMPARISONS),
    FIELD("field", "False: a field", Stub.FIELD),
    MATCHES("matches", "False: `matches`", Stub.MATCHES),
    CHANCE("chance", "False: `chance 0.0001`", Stub.CHANCE),
    EVERY("every", "False: `every 10000`", Stub.EVERY),
    THREAD("thread", "False: `thread`", Stub.THREAD),
    EXIT("exit", "False: `on return`, against `AT EXIT`", Stub.EXIT),
    CALL_SITE("call-site", "False: `in`, against `AT INVOKE`", Stub.CALL_SITE),
    TWO_RULES("two-rules", "False: two rules on one method", Stub.TWO_RULES),
    FROM("from", "False: `from`, 30 frames deep", Stub.FROM, Setting.FRAMES_30, BYTEMAN, AUTO),
    LAMBDA("lambda", "False: an int, on a lambda", Stub.LAMBDA, Setting.PLAIN, AUTO),

    CONSTANT_ON_21(Stub.CONSTANT),
    INT_ON_21(Stub.INT),
    CONSTANT_VIRTUAL("virtual", "A constant, virtual / platform thread, JDK 21", CONSTANT_ON_21, Setting.VIRTUAL),
    INT_VIRTUAL("virtual", "A false int, virtual / platform thread, JDK 21", INT_ON_21, Setting.VIRTUAL),
    CONSTANT_THREADS("many-threads", "A constant, among 200 threads / alone", CONSTANT, Setting.MANY_THREADS),
    INT_THREADS("many-threads", "A false int, among 200 threads / alone", INT, Setting.MANY_THREADS),
    CONSTANT_ON_8("jdk8", "A constant, JDK 8 / this JDK", CONSTANT, Setting.JDK_8),
    INT_ON_8("jdk8", "A false int, JDK 8 / this JDK", INT, Setting.JDK_8),
    WATCH("watch", "A false int, `watch` / a rule", INT, Setting.WATCHED);

    final Figures nanos = new Figures("ns");
    final String caseName;
    final String label;
    final Stub stub;
    final Setting setting;
    /** The row that this one is judged against, or null if it is judged against its peers. */
    final CallRow plain;
    final Contender[] contenders;

    CallRow(String caseName, String label, Stub stub) {
        this(caseName, label, stub, Setting.PLAIN, BYTEMAN, AUTO);
    }

    CallRow(String caseName, String label, Stub stub, Setting setting, Contender... contenders) {
        this(caseName, label, stub, setting, null, contenders);
    }

    CallRow(Stub stub) {
        this("virtual", null, stub, Setting.JDK_21, AUTO);
    }

    CallRow(String caseName, String label, CallRow plain, Setting setting) {
        this(caseName, label, plain.stub, setting, plain, new Contender[] {AUTO});
    }

    CallRow(String caseName, String label, Stub stub, Setting setting, CallRow plain, Contender[] contenders) {
        this.caseName = caseName;
        this.label = label;
        this.stub = stub;
        this.setting = setting;
        this.plain = plain;
        this.contenders = contenders;
    }
}
