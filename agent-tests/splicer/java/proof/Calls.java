package proof;

import hook.Recording;
import java.util.Objects;

/** Calls a patched {@link Subject}, and checks what reaches the hook and what comes back. */
public final class Calls {
    private Calls() {}

    public static void main(String[] args) {
        proceeds();
        returnsAnswers();
        throwsPastTheMethodsHandlers();
        System.out.println("done");
    }

    private static void proceeds() {
        Subject.nothing();
        expect(1, Subject.runs);
        expect("direct [0, 0, 0, 0] [null, null, null, null]", Recording.arguments);

        expect(0, Subject.countDown(3));
        expect("direct [3, 0, 0, 0] [null, null, null, null]", Recording.arguments);

        int line = Subject.firstLine();
        expect(line, Recording.callerLine);
    }

    private static void returnsAnswers() {
        Subject subject = new Subject();

        Recording.answer = 7;
        Subject.nothing();
        expect(1, Subject.runs);
        expect(7, Subject.narrow(true, (byte) -2, Character.MAX_VALUE, (short) -4));
        expect("direct [1, -2, 65535, -4] [null, null, null, null]", Recording.arguments);

        Recording.answer = Long.MIN_VALUE;
        expect(Long.MIN_VALUE, subject.full(1L << 40, "a", 2, 3, "b", -4, "c"));
        expect("direct [1099511627776, 20, 300, -4] [" + subject + ", a, b, c]", Recording.arguments);

        Recording.answer = 2.5f;
        expect(2.5f, Subject.fivePrimitives(1, 2, 3, 4, (byte) 5));
        expect("wide [1, 2, 30, 400, 5] []", Recording.arguments);

        Recording.answer = 3.5;
        expect(3.5, subject.fiveReferences("a", "b", 1, null, "d"));
        expect("wide [1] [" + subject + ", a, b, null, d]", Recording.arguments);

        Recording.answer = new String[0];
        expect(Recording.answer, Subject.array());
    }

    private static void throwsPastTheMethodsHandlers() {
        Recording.answer = new IllegalStateException();
        Object outcome;
        try {
            outcome = Subject.guarded();
        } catch (IllegalStateException e) {
            outcome = e;
        }
        expect(Recording.answer, outcome);
    }

    private static void expect(Object expected, Object actual) {
        if (!Objects.equals(expected, actual)) {
            throw new AssertionError("expected " + expected + " but got " + actual);
        }
    }
}
