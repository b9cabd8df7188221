package programs.clock;

import java.security.Permission;

/** Allows everything, and notes when it was last asked about a package. */
@SuppressWarnings("removal")
public final class Guard extends SecurityManager {
    volatile long lastAsked;

    @Override
    public void checkPermission(Permission permission) {}

    @Override
    public void checkPackageAccess(String name) {
        lastAsked = System.currentTimeMillis();
    }
}
