package proof;

import static hook.Scripted.Kind.BEFORE;
import static hook.Scripted.Kind.CALL_RETURN;
import static hook.Scripted.Kind.CALL_THROW;
import static hook.Scripted.Kind.ENTRY;
import static hook.Scripted.Kind.LINE;
import static hook.Scripted.Kind.RETURN;
import static hook.Scripted.Kind.THROW;

import hook.Scripted;
import hook.Scripted.Assignment;
import java.util.Arrays;
import java.util.concurrent.Callable;

/** Calls hooked {@link Places} and {@link References}, and checks what reaches the hooks and what comes back. */
public final class PlaceCalls {
    private static final RuntimeException FAULT = new IllegalStateException();
    private static final String BY_ZERO = "ArithmeticException: / by zero";

    private PlaceCalls() {}

    public static void main(String[] args) {
        exits();
        if (args[0].equals("all")) {
            lines();
            calls();
            constructors();
            references();
        }
        System.out.println("done");
    }

    private static void exits() {
        Places places = new Places(8, 2);
        expect(() -> places.overwrites(5, "ab"), "ENTRY 5 4 ab; RETURN 5 7 4 ab; 7");
        given(RETURN, 9L).expect(() -> places.overwrites(5, "ab"), "ENTRY 5 4 ab; RETURN 5 7 4 ab; 9");
        given(ENTRY, 9L).expect(() -> places.overwrites(5, "ab"), "ENTRY 5 4 ab; 9");
        given(ENTRY, new Assignment(1, 1, "abc"))
                .expect(() -> places.overwrites(5, "ab"), "ENTRY 5 4 ab; RETURN 5 8 4 abc; 8");
        expect(() -> Places.wide(1, 2, 3, 4), "ENTRY 1 2 3 4; RETURN 1 2 3 4 10; 10");

        String bad = "NumberFormatException: For input string: \"x\"";
        expect(() -> Places.catches("x"), "ENTRY x; THROW x " + bad + "; threw " + bad);
        given(THROW, 3).expect(() -> Places.catches("x"), "ENTRY x; THROW x " + bad + "; 3");
        given(RETURN, FAULT).expect(() -> Places.catches("1"), "ENTRY 1; RETURN 1 1; threw IllegalStateException");
        given(ENTRY, FAULT).expect(() -> Places.catches("1"), "ENTRY 1; threw IllegalStateException");
        given(LINE, "early").expect(() -> Places.locals(1), "ENTRY 1; LINE 1 []; early");
    }

    private static void lines() {
        expect(() -> Places.locals(1), "ENTRY 1; LINE 1 []; RETURN 1 []2; []2");
        given(LINE, FAULT).expect(() -> Places.locals(1), "ENTRY 1; LINE 1 []; RETURN 1 caught; caught");
        given(LINE, new Assignment(0, 0, 5L)).expect(() -> Places.locals(1), "ENTRY 1; LINE 1 []; RETURN 5 []6; []6");
        given(LINE, new Assignment(1, 0, Arrays.asList("a")))
                .expect(() -> Places.locals(1), "ENTRY 1; LINE 1 []; RETURN 1 [a]2; [a]2");

        expect(() -> Places.loops(3), "ENTRY 3; LINE 3; RETURN 3 3; 3");
        expect(() -> Places.repeats(2), "ENTRY 2; LINE 2; LINE 1; LINE; RETURN 2; 0");
        expect(() -> Places.cleansUp(2), "ENTRY 2; LINE 3; RETURN 2 4; 4");
        given(LINE, FAULT).expect(() -> Places.cleansUp(0),
                "ENTRY; LINE; THROW IllegalStateException; threw IllegalStateException");

        String start = "ENTRY lock; LINE lock; BEFORE 6; CALL_THROW 6 " + BY_ZERO + "; LINE lock; ";
        expect(() -> Places.locked("lock", 0), start + "THROW lock " + BY_ZERO + "; threw " + BY_ZERO);
        String kept = "IllegalMonitorStateException";
        given(LINE, 1).expect(() -> Places.locked("lock", 0),
                "ENTRY lock; LINE lock; LINE lock; THROW lock " + kept + "; threw " + kept);
        expect(() -> Thread.holdsLock("lock"), "false");
    }

    private static void calls() {
        String start = "ENTRY 10 2; BEFORE 6 2; ";
        expect(() -> Places.amidStack(10, 2), start + "CALL_RETURN 6 2 3; RETURN 10 2 13; 13");
        given(BEFORE, 1).expect(() -> Places.amidStack(10, 2), start + "RETURN 10 2 11; 11");
        given(CALL_RETURN, 2).expect(() -> Places.amidStack(10, 2), start + "CALL_RETURN 6 2 3; RETURN 10 2 12; 12");
        given(CALL_THROW, 4).expect(() -> Places.amidStack(10, 0),
                "ENTRY 10; BEFORE 6; CALL_THROW 6 " + BY_ZERO + "; RETURN 10 14; 14");

        String first = "BEFORE; CALL_RETURN; ";
        expect(() -> Places.guardsCall(0),
                "ENTRY; " + first + "BEFORE 6; CALL_THROW 6 " + BY_ZERO + "; RETURN 0 -1; -1");
        given(BEFORE, FAULT).expect(() -> Places.guardsCall(1), "ENTRY 1; BEFORE; RETURN 1 -1; -1");
        given(CALL_RETURN, FAULT).expect(() -> Places.guardsCall(1), "ENTRY 1; " + first + "RETURN 1 -1; -1");

        Callees c = new Callees("c");
        given(BEFORE, new Assignment(1, 1, Double.doubleToLongBits(4)))
                .expect(() -> Places.scales(c), "ENTRY c; BEFORE 5 2 1 c; CALL_RETURN 5 4 1 21 c; RETURN 21 c; 21");
        given(BEFORE, new Assignment(2, 2, (long) Float.floatToIntBits(3)))
                .expect(() -> Places.scales(c), "ENTRY c; BEFORE 5 2 1 c; CALL_RETURN 5 2 3 13 c; RETURN 13 c; 13");

        Places places = new Places(8, 2);
        expect(() -> places.greet("x"), "ENTRY 4 x; RETURN 4 x 4x; 4x");
    }

    private static void constructors() {
        expect(() -> new Places(8, 2), "BEFORE 2 1; CALL_RETURN 2 1 2; 4");
        given(BEFORE, 4).expect(() -> new Places(8, 2), "BEFORE 2 1; 2");

        Callees other = new Callees("b");
        String end = "BEFORE b; CALL_RETURN b b; RETURN a b!; b!";
        given(BEFORE, other).expect(() -> Places.creates("a"), "ENTRY a; BEFORE a; " + end);
        given(CALL_RETURN, other).expect(() -> Places.creates("a"), "ENTRY a; BEFORE a; CALL_RETURN a a; " + end);
        given(BEFORE, new Assignment(0, 0, "b"))
                .expect(() -> Places.creates("a"), "ENTRY a; BEFORE a; CALL_RETURN b b; " + end);
        Scripted.ANSWERS.put(CALL_THROW, other);
        expect(() -> {
            String created = Places.creates(null);
            Scripted.EVENTS.clear();
            return created;
        }, "b!");
    }

    private static void references() {
        Callees c = new Callees("c");
        given(CALL_THROW, 1).expect(() -> References.ofStatic().applyAsInt(6, 0),
                "BEFORE 6; CALL_THROW 6 " + BY_ZERO + "; 1");
        expect(() -> References.bound(c).apply(c), "BEFORE c c; CALL_RETURN 1 c c; true");
        given(BEFORE, new Assignment(0, 1, "y"))
                .expect(() -> References.unbound().apply(c, "x"), "BEFORE c x; CALL_RETURN c y cy; cy");
        given(BEFORE, c).expect(() -> References.constructor().apply("a"), "BEFORE a; c");
        expect(() -> References.ofInterface(Arrays.asList("a")).getAsInt(), "BEFORE [a]; CALL_RETURN 1 [a]; 1");
        given(CALL_RETURN, FAULT).expect(() -> References.ofInterfaceStatic().get(),
                "BEFORE; CALL_RETURN INSTANCE; threw IllegalStateException");
        expect(() -> References.serializable().applyAsInt(6, 2), "3");
    }

    private interface Expectation {
        void expect(Callable<?> call, String expected);
    }

    private static Expectation given(Scripted.Kind kind, Object answer) {
        Scripted.ANSWERS.put(kind, answer);
        return PlaceCalls::expect;
    }

    /** Compares the hooks' notes, followed by the call's outcome. */
    private static void expect(Callable<?> call, String expected) {
        Scripted.EVENTS.clear();
        try {
            Scripted.EVENTS.add(String.valueOf(call.call()));
        } catch (Exception e) {
            Scripted.EVENTS.add("threw " + e.toString().replace("java.lang.", ""));
        }
        String actual = String.join("; ", Scripted.EVENTS);
        if (!actual.equals(expected) || !Scripted.ANSWERS.isEmpty()) {
            throw new AssertionError("expected " + expected + " but got " + actual + ", leaving " + Scripted.ANSWERS);
        }
    }
}
