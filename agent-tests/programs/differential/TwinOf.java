package programs.differential;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a method that does in Java what a rule makes another method do. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface TwinOf {
    /** The name of the other method, which has the same parameters. */
    String method();

    /** What follows the rule's {@code =}. */
    String rule();
}
