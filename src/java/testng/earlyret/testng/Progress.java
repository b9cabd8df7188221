package earlyret.testng;

import earlyret.adapter.Declarations;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.testng.ITestContext;
import org.testng.ITestNGMethod;
import org.testng.TestRunner;

/**
 * How many invocations have yet to pass under each method's and each class's annotations. Build tools hear only of the
 * results of methods, so the last invocation is the one that fails for a rule that never fired.
 */
final class Progress {
    private static final class Group {
        final Declarations declarations;
        final AtomicInteger remaining = new AtomicInteger();

        Group(AnnotatedElement element) {
            declarations = Declarations.of(element);
        }
    }

    /** By the class, and by the class with the method. */
    private final Map<List<AnnotatedElement>, Group> groups = new ConcurrentHashMap<>();
    /** Null if no test is annotated. */
    private RowCounter rows;

    private Progress() {}

    static Progress of(ITestContext context) {
        Progress progress = new Progress();
        for (ITestNGMethod test : context.getAllTestMethods()) {
            boolean loopsAsOne = test.getInvocationTimeOut() > 0 && test.getThreadPoolSize() <= 1;
            progress.expect(test, loopsAsOne ? 1 : test.getInvocationCount());
        }
        if (Arrays.stream(context.getAllTestMethods()).anyMatch(progress::isAnnotated)) {
            // One of these might have fired its class's rules, which therefore stay unjudged.
            context.getExcludedMethods().stream().filter(ITestNGMethod::isTest)
                    .forEach(test -> progress.expect(test, 1));
            progress.rows = new RowCounter(progress);
            ((TestRunner) context).addListener(progress.rows);
        }
        return progress;
    }

    static Method javaMethod(ITestNGMethod method) {
        return method.getConstructorOrMethod().getMethod();
    }

    private List<Group> groupsOf(ITestNGMethod test) {
        Class<?> type = test.getTestClass().getRealClass();
        Method method = javaMethod(test);
        return Arrays.asList(groups.computeIfAbsent(Arrays.asList(type, method), key -> new Group(method)),
                groups.computeIfAbsent(Arrays.asList(type), key -> new Group(type)));
    }

    /** Nearest first. */
    List<Declarations> declarationsOf(ITestNGMethod test) {
        return groupsOf(test).stream().map(group -> group.declarations).collect(Collectors.toList());
    }

    boolean isAnnotated(ITestNGMethod test) {
        return !declarationsOf(test).stream().allMatch(Declarations::isEmpty);
    }

    void expect(ITestNGMethod test, int moreInvocations) {
        groupsOf(test).forEach(group -> group.remaining.addAndGet(moreInvocations));
    }

    /** Fails if that was the last chance of a rule that has not fired. */
    void passed(ITestNGMethod test) {
        if (declarationsOf(test).stream().anyMatch(Declarations::hasUnfiredRule)) {
            rows.noticeEnds(test);
        }
        List<Declarations> complete = new ArrayList<>();
        for (Group group : groupsOf(test)) {
            if (group.remaining.decrementAndGet() <= 0) {
                complete.add(group.declarations);
            }
        }
        Declarations.expectFired(complete);
    }
}
