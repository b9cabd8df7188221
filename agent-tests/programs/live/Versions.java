package programs.live;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;

/** Threads call methods whose rules are replaced, set after set, and note each call that does not fit one set. */
public final class Versions {
    private static final Set<String> FAULTS = new ConcurrentSkipListSet<>();
    private static final List<Caller> CALLERS = new ArrayList<>();
    private static volatile boolean calling = true;
    private static volatile int applied;

    private static final class Caller extends Thread {
        private final boolean usesMarks;
        private volatile int newest;
        private int marks;
        private int marked;

        Caller(boolean usesMarks) {
            super(usesMarks ? "marking" : "plain");
            this.usesMarks = usesMarks;
        }

        @Override
        public void run() {
            while (calling) {
                int due = applied;
                marks = 0;
                int first = note(due, first());
                if (usesMarks && (marks != 1 || marked != first)) {
                    FAULTS.add("overlap: " + first + " after " + marks + " mark(s), the last " + marked);
                }
                note(due, Other.second());
            }
        }

        private int note(int due, int version) {
            if (version == 0) {
                FAULTS.add("gap after " + newest);
            } else if (version < Math.max(due, newest)) {
                FAULTS.add("stale: " + version + " after " + Math.max(due, newest));
            }
            newest = Math.max(newest, version);
            return version;
        }
    }

    static final class Other {
        static int second() {
            return 0;
        }
    }

    private Versions() {}

    static int first() {
        return 0;
    }

    static void mark(int version) {
        Caller caller = (Caller) Thread.currentThread();
        caller.marks++;
        caller.marked = version;
    }

    public static void main(String[] arguments) throws Exception {
        Conversation.hold(Versions::answer);
    }

    private static Object answer(String[] words) throws InterruptedException {
        if (words[0].equals("faults")) {
            calling = false;
            for (Caller caller : CALLERS) {
                caller.join();
            }
            return FAULTS;
        }
        applied = Integer.parseInt(words[1]);
        while (CALLERS.size() < 3) {
            Caller caller = new Caller(CALLERS.size() > 0);
            CALLERS.add(caller);
            caller.start();
        }
        while (CALLERS.stream().anyMatch(caller -> caller.newest < applied)) {
            Thread.sleep(1);
        }
        return "seen";
    }
}
