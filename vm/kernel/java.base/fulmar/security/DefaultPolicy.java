package fulmar.security;

import java.security.AccessControlException;
import java.security.Permission;
import java.util.PropertyPermission;

/**
 * What {@code java} lets a program do when it names no policy. Nothing enforces that, but libraries ask, and
 * expect a {@link SecurityException} for an answer.
 */
@SuppressWarnings("removal")
public final class DefaultPolicy {
    private static final String READABLE_PROPERTIES = " java.version java.vendor java.vendor.url java.class.version"
            + " os.name os.version os.arch file.separator path.separator line.separator"
            + " java.specification.version java.specification.maintenance.version java.specification.vendor"
            + " java.specification.name java.vm.specification.version java.vm.specification.vendor"
            + " java.vm.specification.name java.vm.version java.vm.vendor java.vm.name ";

    private DefaultPolicy() {}

    public static void check(Permission permission) {
        if (permission == null) {
            throw new NullPointerException("permission can't be null");
        }
        if (!grants(permission)) {
            throw new AccessControlException("access denied " + permission, permission);
        }
    }

    private static boolean grants(Permission permission) {
        String name = permission.getName();
        if (permission instanceof PropertyPermission) {
            boolean isListed = name.indexOf(' ') < 0 && READABLE_PROPERTIES.contains(" " + name + " ");
            return isListed && permission.getActions().equals("read");
        }
        return permission instanceof RuntimePermission && (name.equals("exitVM") || name.startsWith("exitVM."));
    }
}
