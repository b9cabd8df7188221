package programs.support;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;

/** Defines its own copy of each test program. Like an OSGi bundle's loader, it delegates nothing but the JDK. */
public final class IsolatingLoader extends ClassLoader {
    public IsolatingLoader() {
        super(null);
    }

    public static byte[] classFile(String className) throws IOException {
        try (InputStream in = getSystemResourceAsStream(className.replace('.', '/') + ".class")) {
            if (in == null) {
                throw new IOException("no class file for " + className);
            }
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            byte[] buffer = new byte[4096];
            for (int length; (length = in.read(buffer)) >= 0; ) {
                bytes.write(buffer, 0, length);
            }
            return bytes.toByteArray();
        }
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (name.startsWith("java.") || name.startsWith("jdk.") || name.startsWith("sun.")) {
            return super.loadClass(name, resolve);
        }
        if (!name.startsWith("programs.")) {
            throw new ClassNotFoundException(name);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : define(name);
    }

    @Override
    protected URL findResource(String name) {
        return name.startsWith("programs/") ? getSystemResource(name) : null;
    }

    private Class<?> define(String name) throws ClassNotFoundException {
        try {
            byte[] bytes = classFile(name);
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }
}
