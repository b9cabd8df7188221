package org.junit.jupiter.api.extension;

import java.util.Optional;

public interface TestWatcher extends Extension {
    void testDisabled(ExtensionContext context, Optional<String> reason);
}
