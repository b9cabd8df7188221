package earlyret.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Moves the JVM's wall clock during a test and its per-test set-up and tear-down, as a {@link earlyret.FakeClock} does.
 *
 * <pre>
 * &#64;Test
 * &#64;FakeTime("2031-01-01T00:00:00Z")
 * void tokensExpire(FakeClock clock) { ... }
 * </pre>
 *
 * <p>On a class, each test gets a fresh clock. The nearest annotation wins. Under JUnit 5 and 6 a test can take the
 * clock as a parameter, and everywhere {@link earlyret.FakeClock#current()} finds it. JUnit 4 needs a
 * {@link earlyret.junit4.ForceReturnRule}.
 *
 * <p>A JVM has one clock, so in a parallel run such a test runs alone.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
@Extended
@RunsAlone
@NoticesItsReader(NoticesItsReader.When.FIRST_READ)
public @interface FakeTime {
    /**
     * Where the clock is.
     *
     * @return a date at which it stands still, or a shift such as {@code +30d}, {@code frozen:} and a date, or
     *         {@code real}
     */
    String value();

    /**
     * Lets the clock run on from the date. A shifted clock always runs.
     *
     * @return whether it runs
     */
    boolean running() default false;
}
