package programs.live;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** How to tell from outside that a call of this method has got as far as it ever will. */
@Retention(RetentionPolicy.RUNTIME)
@interface Sticks {
    /** Part of a line of the stack trace. */
    String in() default "Trap.spinUntilReleased";

    /** Part of a line below that one, if {@link #in} alone would say too little. */
    String under() default "";

    Thread.State state() default Thread.State.RUNNABLE;
}
