package programs.api;

import static programs.api.Shown.show;

import earlyret.EarlyReturn;
import earlyret.RuleException;
import earlyret.Stub;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import programs.support.IsolatingLoader;

/** Loads classes between two stubs, when no rule is there to meet them. */
public final class LateClasses {
    private static final String BASE = "programs.api.LateClasses$Base";
    /** More than the agent lists before it first looks for classes that have been unloaded. */
    private static final int SHORT_LIVED_CLASSES = 5000;

    public static class Base implements IntSupplier {
        @Override
        public int getAsInt() { return 1; }
    }

    static class Early extends Base {
        @Override
        public int getAsInt() { return 2; }
    }

    static final class Late extends Early {
        @Override
        public int getAsInt() { return 3; }
    }

    static final class ShortLived {}

    private LateClasses() {}

    public static void main(String[] arguments) throws Exception {
        List<IntSupplier> all = new ArrayList<>();
        for (String name : new String[] {"Base", "Early", "Late"}) {
            Class<?> type = Class.forName(LateClasses.class.getName() + "$" + name);
            all.add((IntSupplier) type.getDeclaredConstructor().newInstance());
            showForced(name, all);
        }
        all.add((IntSupplier) new IsolatingLoader().loadClass(BASE).getConstructor().newInstance());
        showForced("another loader", all);
        show("unloaded", manyComeAndGo());
        showForced("afterwards", all);
        showUnlinkedCopy();
    }

    private static void showForced(String label, List<IntSupplier> all) {
        try (Stub stub = EarlyReturn.force(BASE + ".getAsInt = 7")) {
            List<Integer> results = new ArrayList<>();
            for (IntSupplier each : all) {
                results.add(each.getAsInt());
            }
            show(label, results, stub.fired());
        }
    }

    private static boolean manyComeAndGo() throws Exception {
        WeakReference<Class<?>> first = new WeakReference<>(new IsolatingLoader().loadClass(BASE));
        for (int count = 1; count <= SHORT_LIVED_CLASSES; count++) {
            new IsolatingLoader().loadClass(ShortLived.class.getName());
            if (count % 500 == 0) {
                System.gc();
            }
        }
        return first.get() == null;
    }

    /** Only a loader that the stub is not told of has the class, and has not linked it. */
    private static void showUnlinkedCopy() throws Exception {
        Class<?> copy = new IsolatingLoader().loadClass("programs.api.Account");
        Thread.currentThread().setContextClassLoader(new ClassLoader(null) {});
        try (Stub stub = EarlyReturn.force(copy.getName() + ".limit = true")) {
            show("unlinked", "accepted", stub);
        } catch (RuleException rejected) {
            show("unlinked", rejected.getMessage(), copy.getSimpleName());
        }
    }
}
