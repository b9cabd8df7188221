package programs.live;

import java.util.List;
import java.util.concurrent.TimeUnit;

/** A stuck call for each kind of return type. */
final class Typed extends Trap {
    @Sticks
    boolean aBoolean() {
        return spinUntilReleased() < 0;
    }

    @Sticks
    byte aByte() {
        spinUntilReleased();
        return 1;
    }

    @Sticks
    char aChar() {
        return (char) spinUntilReleased();
    }

    @Sticks
    int anInt() {
        return (int) spinUntilReleased();
    }

    @Sticks
    float aFloat() {
        return spinUntilReleased();
    }

    @Sticks
    double aDouble() {
        return spinUntilReleased();
    }

    @Sticks
    int[] anArray() {
        return new int[] {(int) spinUntilReleased()};
    }

    @Sticks
    List<TimeUnit> aList() {
        spinUntilReleased();
        return null;
    }

    @Sticks
    void nothing() {
        spinUntilReleased();
        notes.add("ran on");
    }
}
