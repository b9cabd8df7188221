package earlyret.testng;

import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.testng.IDataProviderInterceptor;
import org.testng.IDataProviderMethod;
import org.testng.ITestContext;
import org.testng.ITestNGMethod;

/** Counts the rows of data providers as TestNG takes them. An unfinished provider stands for one more invocation. */
final class RowCounter implements IDataProviderInterceptor {
    private final Progress progress;
    private final Map<Rows, ITestNGMethod> unfinished = new ConcurrentHashMap<>();

    RowCounter(Progress progress) {
        this.progress = progress;
    }

    @Override
    public Iterator<Object[]> intercept(
            Iterator<Object[]> rows, IDataProviderMethod provider, ITestNGMethod test, ITestContext context) {
        if (!test.isTest() || !progress.isAnnotated(test)) {
            return rows;
        }
        Rows counted = new Rows(rows, test);
        unfinished.put(counted, test);
        return counted;
    }

    /** TestNG asks for another row only after it has reported the last one. */
    void noticeEnds(ITestNGMethod test) {
        unfinished.forEach((rows, owner) -> {
            if (Progress.javaMethod(owner).equals(Progress.javaMethod(test))) {
                rows.hasNext();
            }
        });
    }

    private final class Rows implements Iterator<Object[]> {
        private final Iterator<Object[]> rows;
        private final ITestNGMethod test;
        /** The provider's answer since its last row, as it may not bear being asked twice. */
        private Boolean hasNext;

        Rows(Iterator<Object[]> rows, ITestNGMethod test) {
            this.rows = rows;
            this.test = test;
        }

        @Override
        public synchronized boolean hasNext() {
            if (hasNext == null) {
                hasNext = rows.hasNext();
            }
            if (!hasNext && unfinished.remove(this) != null) {
                progress.expect(test, -1);
            }
            return hasNext;
        }

        /** A row that is left out comes as null and never passes, so the rules stay unjudged. */
        @Override
        public synchronized Object[] next() {
            hasNext = null;
            progress.expect(test, 1);
            return rows.next();
        }
    }
}
