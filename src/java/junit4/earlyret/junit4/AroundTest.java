package earlyret.junit4;

import earlyret.adapter.Declarations;
import java.util.ArrayList;
import java.util.List;
import org.junit.Test;
import org.junit.runner.Description;
import org.junit.runners.model.Statement;

/** Arms the annotations of a method and of its class around one test. */
final class AroundTest extends ArmedStatement {
    /** The last test that each of the runner's threads set up. */
    private static final ThreadLocal<AroundTest> PREVIOUS = new ThreadLocal<>();

    private final Description description;
    private final TestMembers members;
    private volatile Thread evaluatingThread;

    AroundTest(Statement base, Description description, TestMembers members) {
        super(base);
        this.description = description;
        this.members = members;
        // An outer Timeout rule abandons the thread of a test that does not end, with all that it has armed.
        AroundTest previous = PREVIOUS.get();
        if (previous != null && previous.evaluatingThread != Thread.currentThread()) {
            previous.abandon();
        }
        PREVIOUS.set(this);
    }

    @Override
    boolean mayChangeThread() {
        Test test = description.getAnnotation(Test.class);
        return test != null && test.timeout() > 0 || members.hasOtherRules();
    }

    @Override
    public void evaluate() throws Throwable {
        evaluatingThread = Thread.currentThread();
        ClassProgress progress = ClassProgress.of(members.type);
        Declarations ofMethod = progress.declarationsOf(description);
        List<Declarations> outer = AroundClass.declarationsAround(description);
        List<Declarations> nearestFirst = new ArrayList<>();
        nearestFirst.add(ofMethod);
        if (!AroundClass.isRunning(members.type)) {
            nearestFirst.add(progress.ofClass);
        }
        nearestFirst.addAll(outer);
        if (moveTheClock(outer)) {
            evaluateWith(nearestFirst);
        } else {
            evaluateWithClockLock(nearestFirst);
        }
        progress.passed(description, ofMethod);
    }
}
