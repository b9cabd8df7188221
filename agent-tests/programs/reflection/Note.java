package programs.reflection;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** An annotation of declarations, whose values take several kinds of constant. */
@Retention(RetentionPolicy.RUNTIME)
@interface Note {
    String value();
    long[] numbers() default {};
    ElementType kind() default ElementType.FIELD;
}
