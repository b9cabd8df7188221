package java.lang;

/** The calls that a timed call makes of its own method. They share its deadline, so they are only counted. */
final class Earlyret0InnerCalls extends Earlyret0Hook {
    int count;

    Earlyret0InnerCalls() {}

    @Override
    void leave() {
        count--;
    }

    @Override
    Object instead() {
        count--;
        return null;
    }
}
