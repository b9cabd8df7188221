package org.junit.jupiter.api.extension;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.Optional;

public interface ExtensionContext {
    Optional<ExtensionContext> getParent();

    String getUniqueId();

    Optional<AnnotatedElement> getElement();

    Optional<Method> getTestMethod();

    Class<?> getRequiredTestClass();

    Method getRequiredTestMethod();

    Optional<Throwable> getExecutionException();

    Store getStore(Namespace namespace);

    interface Store {
        <V> V get(Object key, Class<V> type);

        void put(Object key, Object value);

        interface CloseableResource {
            void close() throws Throwable;
        }
    }

    class Namespace {
        private Namespace() {}

        public static native Namespace create(Object... parts);
    }
}
