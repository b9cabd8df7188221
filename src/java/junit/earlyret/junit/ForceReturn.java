package earlyret.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Keeps a rule in effect during a test and its per-test set-up and tear-down. JUnit 5 and 6 and TestNG need nothing
 * more, and JUnit 4 needs a {@link earlyret.junit4.ForceReturnRule}.
 *
 * <pre>
 * &#64;Test
 * &#64;ForceReturn("java.io.File.getUsableSpace = 0")
 * void refusesUploadsWhenTheDiskIsFull() { ... }
 * </pre>
 *
 * <p><b>On a test method</b>, the rule must fire, or the test fails with the reason. It is armed afresh for each
 * invocation of a repeated or parameterized test, and must fire in one of them.
 *
 * <p><b>On a class or an interface</b>, the rule is armed afresh for each test, those of subclasses and
 * {@code @Nested} classes included, and must fire in one of them. That is judged only if all of them run and pass.
 *
 * <p>A rule that the agent rejects fails the test with a {@link earlyret.RuleException}, and one whose value or
 * condition throws fails it with that exception as the cause. A test that fails or is aborted for a reason of its own
 * keeps that outcome, and what went wrong with its rules is attached as suppressed exceptions.
 *
 * <p>Where rules cover the same method, the first that fires wins. They are tried from the nearest to the farthest:
 * the method's in the order written, then its class's, its supertypes', and its enclosing classes'. The annotation
 * also works on an annotation of your own.
 */
@Documented
@Inherited
@Repeatable(ForceReturn.List.class)
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
@Extended
@NoticesItsReader(NoticesItsReader.When.FIRST_READ)
public @interface ForceReturn {
    /**
     * The rule.
     *
     * @return a rule as {@link earlyret.EarlyReturn#force(String)} takes it
     */
    String value();

    /**
     * Limits the rule to the thread that runs the test, so that tests running in parallel do not see it.
     *
     * @return whether calls on other threads, even those that the test starts, run the real method
     */
    boolean thisThreadOnly() default false;

    /** Holds repeated {@link ForceReturn} annotations. The compiler writes it. */
    @Documented
    @Inherited
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.METHOD, ElementType.TYPE})
    @Extended
    @NoticesItsReader(NoticesItsReader.When.FIRST_READ)
    @interface List {
        /**
         * The repeated annotations.
         *
         * @return them in the order written
         */
        ForceReturn[] value();
    }
}
