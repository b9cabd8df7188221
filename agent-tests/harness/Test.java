package harness;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a public method of a {@link TestCase} as a test. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Test {
    /** The test runs once under each. {@link Engine#AUTO} alone suits a test that no engine affects. */
    Engine[] engines() default {Engine.AUTO, Engine.FORCE, Engine.PATCH};

    /** Whether the test runs in every {@link Mode} that EARLYRET_TEST_MODES lists, not only the default one. */
    boolean allModes() default false;

    /** On an older JDK the test does not apply, and is not counted. */
    int minJdk() default 8;

    /** On a newer JDK the test does not apply, and is not counted. */
    int maxJdk() default Integer.MAX_VALUE;

    /** On another platform the test does not apply, and is not counted. */
    Platform[] platforms() default {Platform.LINUX, Platform.MACOS, Platform.WINDOWS};

    /** Jars to put on the class path of the test's programs. If one is missing the test is skipped. */
    Library[] needs() default {};

    /** Whether the test runs only if a filter starts with its folder's name and a dot, as a slow one should. */
    boolean onlyOnRequest() default false;

    /** How long each child process may live. */
    int timeoutSeconds() default 90;
}
