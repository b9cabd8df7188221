package java.lang;

import jdk.internal.vm.annotation.Hidden;

/** A call that is under way, for one watch. Only the frame that makes or serves the call refers to it. */
final class Earlyret0WatchedCall extends Earlyret0Hook {
    private final Earlyret0Watcher watcher;
    /** For a rule that chooses at the exit. Otherwise it has chosen the call, whose line has been started. */
    private final Earlyret0Arguments arguments;
    private final Earlyret0Text line;
    /** The same call, for the site's other watches. */
    private final Earlyret0WatchedCall others;
    private final long start = System.nanoTime();

    Earlyret0WatchedCall(Earlyret0Watcher watcher, Earlyret0Arguments arguments, Earlyret0Text line,
            Earlyret0WatchedCall others) {
        this.watcher = watcher;
        this.arguments = arguments;
        this.line = line;
        this.others = others;
    }

    @Hidden
    @Override
    void end(boolean hasThrown, long bits, Object object) {
        int moment = hasThrown ? Earlyret0Watcher.ON_THROW : Earlyret0Watcher.ON_RETURN;
        if (others == null && line == null && watcher.moment != moment) {
            return;
        }
        long nanos = System.nanoTime() - start;
        Earlyret0State counted = null;
        for (Earlyret0WatchedCall call = this; call != null; call = call.others) {
            Earlyret0Watcher watching = call.watcher;
            boolean isChosen = call.line != null;
            try {
                if (watching.moment == moment && watching.rule.state != counted) {
                    int outcome = decide(watching, watching.signature.atExit(call.arguments, hasThrown, bits, object));
                    counted = outcome == Earlyret0Rule.NOT_COVERED ? counted : watching.rule.state;
                    isChosen = outcome == Earlyret0Rule.CONTINUES;
                }
                Earlyret0Text started = isChosen && call.line == null ? watching.startLine(call.arguments) : call.line;
                if (started != null) {
                    watching.finishLine(started, hasThrown, bits, object, nanos);
                }
            } catch (Throwable noRoom) {
                try {
                    watching.giveUp(noRoom, isChosen);
                } catch (StackOverflowError stillNone) {
                    // The call keeps its own outcome. When the watch ends, the rule's count shows the loss.
                }
            }
        }
    }

    @Hidden
    private static int decide(Earlyret0Watcher watcher, Earlyret0Arguments passed) {
        Earlyret0Lane lane = Earlyret0Lane.current();
        return lane == null ? Earlyret0Rule.NOT_COVERED : watcher.rule.decide(lane, false,
                passed.a, passed.b, passed.c, passed.d, passed.p, passed.q, passed.r, passed.s);
    }
}
