package earlyret.junit4;

import earlyret.adapter.Declarations;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.runner.Description;
import org.junit.runners.model.Statement;

/** Arms the annotations of a class or a suite once, around all that it runs. */
final class AroundClass extends ArmedStatement {
    /** Innermost first. */
    private static final List<AroundClass> RUNNING = new CopyOnWriteArrayList<>();

    private final Description description;
    private final Class<?> type;
    private final Declarations declarations;
    private final Set<Description> inside = new HashSet<>();

    AroundClass(Statement base, Description description, TestMembers members) {
        super(base);
        this.description = description;
        type = members.type;
        declarations = Declarations.of(type);
        addDescendants(description);
    }

    private void addDescendants(Description parent) {
        for (Description child : parent.getChildren()) {
            inside.add(child);
            addDescendants(child);
        }
    }

    /** What is armed around a test or a class, nearest first. A run inside sees only what it arms again itself. */
    static List<Declarations> declarationsAround(Description description) {
        List<Declarations> found = new ArrayList<>();
        RUNNING.stream().filter(outer -> outer.inside.contains(description))
                .forEach(outer -> found.add(outer.declarations));
        return found;
    }

    static boolean isRunning(Class<?> type) {
        return RUNNING.stream().anyMatch(outer -> outer.type == type);
    }

    @Override
    boolean mayChangeThread() {
        return true;
    }

    @Override
    public void evaluate() throws Throwable {
        List<Declarations> nearestFirst = declarationsAround(description);
        // The tests inside may want the lock on other threads, so it is taken only where they will not ask for it.
        boolean locks = declarations.movesTheClock() && !moveTheClock(nearestFirst);
        nearestFirst.add(0, declarations);
        RUNNING.add(0, this);
        try {
            if (locks) {
                evaluateWithClockLock(nearestFirst);
            } else {
                evaluateWith(nearestFirst);
            }
        } finally {
            RUNNING.remove(this);
        }
        Declarations.expectFired(Collections.singleton(declarations));
    }
}
