package earlyret.junit4;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Decides when to look for JUnit 4 tests that lack a {@link ForceReturnRule}: only in a JVM that uses the annotations
 * and runs JUnit 4. It is public only for the annotations' sake, and loads where JUnit 4 is absent.
 */
public final class MissingRuleCheck {
    private static final AtomicBoolean STARTED = new AtomicBoolean();

    private static volatile boolean annotationsAreUsed;

    private MissingRuleCheck() {}

    /** Called when a framework first examines {@code @ForceReturn} or {@code @FakeTime}. */
    public static void annotationWasRead() {
        annotationsAreUsed = true;
        if (Arrays.stream(new Throwable().getStackTrace()).map(StackTraceElement::getClassName)
                .anyMatch(name -> name.startsWith("org.junit.runners."))) {
            junit4IsRunning();
        }
    }

    static void junit4IsRunning() {
        if (annotationsAreUsed && STARTED.compareAndSet(false, true)) {
            MissingRuleStubs.open();
        }
    }
}
