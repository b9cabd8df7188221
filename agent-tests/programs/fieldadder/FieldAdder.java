package programs.fieldadder;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.security.ProtectionDomain;

/** A Java agent that swaps the class {@code Subject} for one with a further field, but only as it is first loaded. */
public final class FieldAdder implements ClassFileTransformer {
    private final byte[] withField;

    private FieldAdder(byte[] withField) {
        this.withField = withField;
    }

    public static void premain(String classFile, Instrumentation instrumentation) throws IOException {
        instrumentation.addTransformer(new FieldAdder(Files.readAllBytes(Paths.get(classFile))), true);
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> type, ProtectionDomain domain, byte[] bytes) {
        return "Subject".equals(name) && type == null ? withField : null;
    }
}
