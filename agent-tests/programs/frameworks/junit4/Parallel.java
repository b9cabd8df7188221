package programs.frameworks.junit4;

import static programs.frameworks.Subject.LIMIT;
import static programs.frameworks.Subject.YEAR_2131;
import static programs.frameworks.Subject.YEAR_2132;
import static programs.frameworks.Subject.expectFrozenAt;
import static programs.frameworks.Subject.expectLimitBeside;
import static programs.frameworks.Subject.expectRealClock;

import earlyret.junit.FakeTime;
import earlyret.junit.ForceReturn;
import java.util.concurrent.CyclicBarrier;
import org.junit.Test;

/** Tests that must all pass side by side. */
public final class Parallel extends WithRule {
    private static final CyclicBarrier SAME = new CyclicBarrier(2);
    private static final CyclicBarrier DIFFERENT = new CyclicBarrier(2);

    @Test
    @ForceReturn(LIMIT + "7")
    public void seven() throws Exception {
        expectLimitBeside(SAME, 7);
    }

    @Test
    @ForceReturn(LIMIT + "7")
    public void sevenToo() throws Exception {
        expectLimitBeside(SAME, 7);
    }

    @Test(timeout = 60_000)
    @ForceReturn(LIMIT + "8")
    public void eight() throws Exception {
        expectLimitBeside(DIFFERENT, 8);
    }

    @Test(timeout = 60_000)
    @ForceReturn(LIMIT + "9")
    public void nine() throws Exception {
        expectLimitBeside(DIFFERENT, 9);
    }

    @Test
    @FakeTime(YEAR_2131)
    public void oneYear() {
        expectFrozenAt(YEAR_2131);
    }

    @Test
    @FakeTime(YEAR_2132)
    public void anotherYear() {
        expectFrozenAt(YEAR_2132);
    }

    @Test
    public void unannotated() {
        expectRealClock();
    }
}
