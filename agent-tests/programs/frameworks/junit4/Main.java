package programs.frameworks.junit4;

import static programs.frameworks.Subject.expectNothingArmed;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.experimental.ParallelComputer;
import org.junit.runner.Computer;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import programs.frameworks.Outcome;

/** Runs each argument in turn: a class, after {@code parallel:} if its methods are to run so. */
public final class Main extends RunListener {
    private final Set<Description> reported = ConcurrentHashMap.newKeySet();

    public static void main(String[] args) throws ClassNotFoundException {
        for (String argument : args) {
            String name = argument.replace("parallel:", "");
            JUnitCore junit = new JUnitCore();
            junit.addListener(new Main());
            junit.run(name.equals(argument) ? Computer.serial() : ParallelComputer.methods(), Class.forName(name));
            expectNothingArmed();
        }
    }

    @Override
    public void testFailure(Failure failure) {
        print(failure.getDescription(), "FAILED", failure.getException());
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        print(failure.getDescription(), "ABORTED", failure.getException());
    }

    @Override
    public void testFinished(Description test) {
        print(test, "PASSED", null);
    }

    private void print(Description test, String outcome, Throwable thrown) {
        if (reported.add(test)) {
            Outcome.print(test.getClassName() + (test.isTest() ? "." + test.getMethodName() : ""), outcome, thrown);
        }
    }
}
