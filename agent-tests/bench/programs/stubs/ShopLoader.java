package programs.stubs;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Locale;

/** Defines copies of {@link ShopTemplate}, each under a name of its own. */
final class ShopLoader extends ClassLoader {
    private final String template;
    private int made;

    ShopLoader() throws IOException {
        byte[] bytes = Files.readAllBytes(Paths.get("classes/programs/stubs/ShopTemplate.class"));
        template = new String(bytes, StandardCharsets.ISO_8859_1);
    }

    Shop instanceOfNewClass() throws ReflectiveOperationException {
        // As long as "Template", so the class file needs no other change.
        String suffix = String.format(Locale.ROOT, "%08d", made++);
        byte[] renamed = template.replace("Template", suffix).getBytes(StandardCharsets.ISO_8859_1);
        return (Shop) defineClass(null, renamed, 0, renamed.length).getConstructor().newInstance();
    }
}
