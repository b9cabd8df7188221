package earlyret.junit4;

import earlyret.adapter.ClockLock;
import earlyret.adapter.Declarations;
import earlyret.adapter.TestRun;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.runners.model.MultipleFailureException;
import org.junit.runners.model.Statement;

/** A statement that runs another with rules armed and the clock moved. An outer rule may evaluate it many times. */
abstract class ArmedStatement extends Statement {
    private final Statement base;
    private final List<TestRun> runs = new CopyOnWriteArrayList<>();
    private final List<ClockLock> locks = new CopyOnWriteArrayList<>();

    ArmedStatement(Statement base) {
        this.base = base;
    }

    static boolean moveTheClock(List<Declarations> all) {
        return all.stream().anyMatch(Declarations::movesTheClock);
    }

    /** Whether the statement may call the test's methods on a thread that it starts. */
    abstract boolean mayChangeThread();

    final void evaluateWithClockLock(List<Declarations> nearestFirst) throws Throwable {
        ClockLock lock = ClockLock.acquire(moveTheClock(nearestFirst));
        locks.add(lock);
        try {
            evaluateWith(nearestFirst);
        } finally {
            lock.close();
            locks.remove(lock);
        }
    }

    /** Returns only if the statement passed and no rule failed. */
    final void evaluateWith(List<Declarations> nearestFirst) throws Throwable {
        if (nearestFirst.stream().allMatch(Declarations::isEmpty)) {
            base.evaluate();
            return;
        }
        TestRun run = TestRun.start(nearestFirst);
        runs.add(run);
        try {
            if (mayChangeThread()) {
                run.followThreadsInto("org.junit.runners.model.FrameworkMethod.invokeExplosively");
            }
            base.evaluate();
        } catch (MultipleFailureException several) {
            // JUnit reports the parts, and drops the whole.
            run.explain(several.getFailures().get(0));
            throw several;
        } catch (Throwable ownException) {
            run.explain(ownException);
            throw ownException;
        } finally {
            run.close();
            runs.remove(run);
        }
        run.passed();
    }

    /** Takes back the rules and the clock of evaluations that have not ended. */
    final void abandon() {
        runs.forEach(TestRun::close);
        locks.forEach(ClockLock::close);
    }
}
