package programs.harm;

import earlyret.EarlyReturn;
import earlyret.Stub;
import java.util.concurrent.atomic.AtomicInteger;
import programs.support.IsolatingLoader;
import programs.support.Threads;

/** Opens stubs while another thread links subclasses of their class. Prints how many were not in effect at once. */
public final class LinkingAmidAdds {
    /** Under JDK 11's -Xcheck:jni each loader slows an add, so without a limit a slow round makes the next slower. */
    private static final int LINKS_PER_ROUND = 10;
    private static final AtomicInteger LINKS_LEFT = new AtomicInteger();
    private static volatile boolean done;

    private LinkingAmidAdds() {}

    public static class Base {
        int value() { return 0; }
    }

    public static final class Sub extends Base {}

    private static final class SubLoader extends ClassLoader {
        Object link(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length).getDeclaredFields();
        }
    }

    public static void main(String[] unused) throws Exception {
        byte[] sub = IsolatingLoader.classFile(LinkingAmidAdds.class.getName() + "$Sub");
        Threads.start("linker", () -> {
            while (!done) {
                if (LINKS_LEFT.getAndDecrement() > 0) {
                    new SubLoader().link(sub);
                }
                Threads.sleep(1);
            }
        });
        int missed = 0;
        for (int round = 0; round < 100; round++) {
            LINKS_LEFT.set(LINKS_PER_ROUND);
            Stub stub = EarlyReturn.force(Base.class.getName() + ".value = 1");
            missed += 1 - new Base().value();
            stub.close();
            if (round % 10 == 0) {
                // Each subclass that is still loaded slows the next add.
                System.gc();
            }
        }
        done = true;
        System.out.println(missed);
    }
}
