package programs;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;

/** A Java agent that changes one number in a {@link Template}: what retransforming costs without earlyret. */
public final class ToggleAgent implements ClassFileTransformer {
    private static final char SIPUSH = 0x11;

    private static Instrumentation instrumentation;
    private static int value = Template.REAL;

    private ToggleAgent() {}

    public static void premain(String options, Instrumentation given) {
        instrumentation = given;
        given.addTransformer(new ToggleAgent(), true);
    }

    /** Returns what the class's method gives from now on. */
    static int toggle(Class<?> type) throws UnmodifiableClassException {
        value ^= 1;
        instrumentation.retransformClasses(type);
        return value;
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
        if (old == null) {
            return null;
        }
        return new String(bytes, StandardCharsets.ISO_8859_1).replace(push(Template.REAL), push(value))
                .getBytes(StandardCharsets.ISO_8859_1);
    }

    private static String push(int number) {
        return new String(new char[] {SIPUSH, (char) (number >> 8), (char) (number & 0xFF)});
    }
}
