package earlyret.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Keeps a rule in effect during a JUnit 5 test, from before its {@code @BeforeEach} methods until after its
 * {@code @AfterEach} methods.
 *
 * <pre>
 * &#64;Test
 * &#64;ForceReturn("java.io.File.getUsableSpace = 0")
 * void refusesUploadsWhenTheDiskIsFull() { ... }
 * </pre>
 *
 * <p><b>On a test method</b>, the rule must fire, or the test fails with the reason. Each invocation of a repeated or
 * parameterized test counts as a test.
 *
 * <p><b>On a class or an interface</b>, the rule is armed afresh for each test, those of subclasses and
 * {@code @Nested} classes included. The class fails if the rule fired in none of the tests that ran.
 *
 * <p>A test that fails or is aborted for a reason of its own keeps that outcome. A rule that the agent rejects fails
 * the test with a {@link earlyret.RuleException}.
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
@ExtendWith(ForceReturnExtension.class)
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
    @ExtendWith(ForceReturnExtension.class)
    @interface List {
        /**
         * The repeated annotations.
         *
         * @return them in the order written
         */
        ForceReturn[] value();
    }
}
