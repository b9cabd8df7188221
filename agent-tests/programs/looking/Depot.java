package programs.looking;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import programs.live.Conversation;
import programs.support.IsolatingLoader;

/** For commands that must only look at a running JVM. It answers each line with all that they could have changed. */
public final class Depot {
    private static final List<Class<?>> CLASSES = new ArrayList<>();
    private static boolean dormantHasRun;

    private Depot() {}

    interface Store {
        int count(String item);
    }

    static class Shelf implements Store {
        @Override public int count(String item) { return 1; }
        int weigh(int grams) { return weigh(grams, 0); }
        int weigh(int grams, int tare) { return grams - tare; }
        String label() { return "shelf"; }
        native int checksum();
    }

    static class Crate extends Shelf {
        @Override public int count(String item) { return 2; }
    }

    /** Only another loader has loaded it. */
    static class Pallet extends Shelf {
        @Override public int count(String item) { return 3; }
    }

    /** Loaded, but never used. */
    static class Dormant {
        private static int level = 4;

        static {
            dormantHasRun = true;
        }

        static int level() { return level; }
    }

    static class Unloaded {
        static int level() { return 5; }
    }

    /** The arguments name more classes to load. */
    public static void main(String[] args) throws Exception {
        Store[] stores = {new Shelf(), new Crate(), item -> 6};
        CLASSES.add(Depot.class);
        CLASSES.add(Shelf.class);
        CLASSES.add(Crate.class);
        CLASSES.add(Dormant.class);
        CLASSES.add(Class.forName(Depot.class.getName() + "$Pallet", true, new IsolatingLoader()));
        for (String name : args) {
            CLASSES.add(Class.forName(name));
        }
        Field redefined = Class.class.getDeclaredField("classRedefinedCount");
        redefined.setAccessible(true);
        Conversation.hold(words -> {
            int retransformations = 0;
            for (Class<?> each : CLASSES) {
                retransformations += redefined.getInt(each);
            }
            return "counts " + stores[0].count("") + stores[1].count("") + stores[2].count("") + ", "
                    + retransformations + " retransformations, initialised " + dormantHasRun;
        });
    }
}
