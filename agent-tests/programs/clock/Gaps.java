package programs.clock;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import programs.support.IsolatingLoader;

/** Reads the clock in unusual ways, after a line of input, and says which of them give 0. */
public final class Gaps {
    public static final class Plain implements LongSupplier {
        @Override
        public long getAsLong() {
            return System.currentTimeMillis();
        }
    }

    private static final class Missing extends Exception {
        private static final long serialVersionUID = 1;
    }

    /** Its loader lacks a class that the verifier needs. */
    public static final class Unlinkable {
        Exception make() {
            return System.currentTimeMillis() > 0 ? new Missing() : null;
        }
    }

    /** Defines one class, without telling the JVM its name. */
    private static final class Loader extends ClassLoader {
        private final String refused;

        Loader(String refused) {
            super(null);
            this.refused = refused;
        }

        Class<?> define(String simpleName) throws IOException {
            byte[] bytes = IsolatingLoader.classFile("programs.clock.Gaps$" + simpleName);
            return defineClass(null, bytes, 0, bytes.length);
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.contains(refused)) {
                throw new ClassNotFoundException(name);
            }
            return super.loadClass(name, resolve);
        }
    }

    private static final class Serial {
        static long read() throws IOException, ClassNotFoundException {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                out.writeObject((LongSupplier & Serializable) System::currentTimeMillis);
            }
            Object copy = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
            return ((LongSupplier) copy).getAsLong();
        }
    }

    private static final class Reflective {
        static long read() throws ReflectiveOperationException {
            Method method = System.class.getMethod("currentTimeMillis");
            // Older JDKs generate a class after 15 calls.
            for (int call = 0; call < 20; call++) {
                method.invoke(null);
            }
            return (Long) method.invoke(null);
        }
    }

    private Gaps() {}

    public static void main(String[] args) throws Exception {
        Map<String, LongSupplier> clocks = new TreeMap<>();
        clocks.put("linked", System::currentTimeMillis);
        clocks.put("loaded early", plain("nothing"));
        clocks.put("refused early", plain("Earlyret"));
        Class<?> unlinked = new Loader("nothing").define("Plain");
        Class<?> unlinkable = new Loader("Missing").define("Unlinkable");
        System.out.println("ready with " + unlinkable.getName());
        System.in.read();
        clocks.put("loaded late", plain("nothing"));
        clocks.put("refused late", plain("Earlyret"));
        clocks.put("unlinked", (LongSupplier) unlinked.getConstructor().newInstance());
        clocks.forEach((name, clock) -> show(name, clock.getAsLong()));
        show("running", System.currentTimeMillis());
        show("serializable", Serial.read());
        show("reflection", Reflective.read());
    }

    private static LongSupplier plain(String refused) throws IOException, ReflectiveOperationException {
        return (LongSupplier) new Loader(refused).define("Plain").getConstructor().newInstance();
    }

    private static void show(String name, long time) {
        System.out.println(name + ": " + (time == 0 ? "moved" : "real"));
    }
}
