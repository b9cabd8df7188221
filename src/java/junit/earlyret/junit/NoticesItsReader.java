package earlyret.junit;

import earlyret.junit4.MissingRuleCheck;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Starts the {@link MissingRuleCheck}. JUnit 4 reads the annotations of each annotation on a test, and reading this one
 * initialises its enum. JUnit's own {@code ValidateWith} would make javac warn in every project that lacks JUnit 4.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.ANNOTATION_TYPE)
@interface NoticesItsReader {
    When value();

    enum When {
        FIRST_READ;

        static {
            MissingRuleCheck.annotationWasRead();
        }
    }
}
