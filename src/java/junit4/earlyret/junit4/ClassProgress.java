package earlyret.junit4;

import earlyret.adapter.Declarations;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.runner.Description;

/** Which tests of a class have passed. A rule is not told when a class ends, so the last test judges shared rules. */
final class ClassProgress {
    private static final ClassValue<ClassProgress> OF_CLASS = new ClassValue<ClassProgress>() {
        @Override
        protected ClassProgress computeValue(Class<?> type) {
            return new ClassProgress(type);
        }
    };

    final Declarations ofClass;
    private final TestMembers members;
    private final Map<String, Declarations> sharedByRows = new HashMap<>();
    private final Map<String, Set<Description>> passedRows = new HashMap<>();

    private ClassProgress(Class<?> type) {
        ofClass = Declarations.of(type);
        members = TestMembers.of(type);
    }

    static ClassProgress of(Class<?> type) {
        return OF_CLASS.get(type);
    }

    synchronized Declarations declarationsOf(Description test) {
        return members.isParameterized()
                ? sharedByRows.computeIfAbsent(methodName(test), name -> Declarations.of(test.getAnnotations()))
                : Declarations.of(test.getAnnotations());
    }

    /** Fails if that was the last chance of a rule that has not fired. */
    synchronized void passed(Description test, Declarations ofMethod) throws Throwable {
        passedRows.computeIfAbsent(methodName(test), name -> new HashSet<>()).add(test);
        List<Declarations> complete = new ArrayList<>();
        if (ofMethod.hasUnfiredRule() && allRowsPassed(Collections.singleton(methodName(test)))) {
            complete.add(ofMethod);
        }
        if (ofClass.hasUnfiredRule() && allRowsPassed(members.testNames())) {
            complete.add(ofClass);
        }
        Declarations.expectFired(complete);
    }

    private boolean allRowsPassed(Set<String> methodNames) throws Throwable {
        int rows = members.rows();
        return methodNames.stream().map(passedRows::get).allMatch(passed -> passed != null && passed.size() >= rows);
    }

    /** Runners add a row's name or its arguments. */
    private static String methodName(Description test) {
        return test.getMethodName().split("[\\[(]", 2)[0];
    }
}
