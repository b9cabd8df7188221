package programs.retransform;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Arrays.asList;

import java.lang.instrument.ClassDefinition;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import programs.support.IsolatingLoader;
import programs.support.Probes;

/** A Java agent that is also the program: it rewrites a class, and calls it straight afterwards. */
public final class Rewriter implements ClassFileTransformer {
    private static Instrumentation instrumentation;

    private Rewriter() {}

    public static void premain(String unused, Instrumentation granted) {
        instrumentation = granted;
    }

    public static void main(String[] probes) {
        Probes.run(Rewriter.class, probes);
    }

    static final class Subject {
        static String answer(boolean forced) { return "version 1"; }
    }

    static Object untouched() {
        return asList(Subject.answer(true), Subject.answer(false));
    }

    static Object retransformedUnchanged() throws Exception {
        instrumentation.retransformClasses(Subject.class);
        return untouched();
    }

    static Object retransformed() throws Exception {
        Rewriter rewriter = new Rewriter();
        instrumentation.addTransformer(rewriter, true);
        instrumentation.retransformClasses(Subject.class);
        instrumentation.removeTransformer(rewriter);
        return untouched();
    }

    static Object redefined() throws Exception {
        byte[] original = IsolatingLoader.classFile(Subject.class.getName());
        instrumentation.redefineClasses(new ClassDefinition(Subject.class, withVersion(original, 3)));
        return untouched();
    }

    /** Reads the bytes as the agents before this one have left them, and makes those the class's own. */
    static Object savedAndRestored() throws Exception {
        byte[][] saved = new byte[1][];
        ClassFileTransformer reader = new ClassFileTransformer() {
            @Override
            public byte[] transform(
                    ClassLoader loader, String name, Class<?> type, ProtectionDomain domain, byte[] bytes) {
                saved[0] = type == Subject.class ? bytes : saved[0];
                return null;
            }
        };
        instrumentation.addTransformer(reader, true);
        instrumentation.retransformClasses(Subject.class);
        instrumentation.removeTransformer(reader);
        instrumentation.redefineClasses(new ClassDefinition(Subject.class, saved[0]));
        return untouched();
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> type, ProtectionDomain domain, byte[] bytes) {
        return type == Subject.class ? withVersion(bytes, 2) : null;
    }

    /** A constant of the same length can be swapped without parsing the class. */
    private static byte[] withVersion(byte[] bytes, int version) {
        return new String(bytes, ISO_8859_1).replace("version 1", "version " + version).getBytes(ISO_8859_1);
    }
}
