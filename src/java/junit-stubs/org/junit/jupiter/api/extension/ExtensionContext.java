package org.junit.jupiter.api.extension;

import java.lang.reflect.Method;
import java.util.Optional;

public interface ExtensionContext {
    Optional<ExtensionContext> getParent();

    String getUniqueId();

    Class<?> getRequiredTestClass();

    Method getRequiredTestMethod();

    Optional<Throwable> getExecutionException();

    Store getStore(Namespace namespace);

    interface Store {
        <V> V get(Object key, Class<V> type);

        void put(Object key, Object value);
    }

    final class Namespace {
        private Namespace() {}

        public static native Namespace create(Object... parts);
    }
}
