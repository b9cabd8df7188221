package programs;

import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Locale;
import java.util.function.IntUnaryOperator;

/** A copy of {@link Template} in a loader of its own. It has a name of its own too, so a rule covers no other copy. */
final class Copy extends ClassLoader {
    private static int made;

    final Class<?> type;
    final IntUnaryOperator instance;

    Copy() throws IOException, ReflectiveOperationException {
        // As long as "Template", so the class file needs no other change.
        String name = String.format(Locale.ROOT, "T%07d", made++);
        byte[] original = Files.readAllBytes(Paths.get("classes/programs/Template.class"));
        byte[] renamed = new String(original, StandardCharsets.ISO_8859_1).replace("Template", name)
                .getBytes(StandardCharsets.ISO_8859_1);
        type = defineClass(null, renamed, 0, renamed.length);
        instance = (IntUnaryOperator) type.getConstructor().newInstance();
    }

    String rule(String methodAndAction) {
        return type.getName() + "." + methodAndAction;
    }

    /** The JVM's own count, which owes nothing to what the agent reports. */
    int retransformations() throws ReflectiveOperationException {
        Field count = Class.class.getDeclaredField("classRedefinedCount");
        count.setAccessible(true);
        return count.getInt(type);
    }
}
