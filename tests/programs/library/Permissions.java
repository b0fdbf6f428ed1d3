import java.io.FilePermission;
import java.security.AccessControlException;
import java.security.AccessController;
import java.security.AllPermission;
import java.security.Permission;
import java.security.PrivilegedAction;
import java.util.PropertyPermission;

/** Libraries ask what they may do even where nothing is enforced. */
@SuppressWarnings("removal")
public class Permissions {
    public static void main(String[] args) {
        Permission[] permissions = {
            new RuntimePermission("getClassLoader"), new RuntimePermission("exitVM"), new RuntimePermission("exitVM.3"),
            new RuntimePermission("*"), new PropertyPermission("java.version", "read"),
            new PropertyPermission("java.version", "read,write"), new PropertyPermission("java.vm.name", "READ"),
            new PropertyPermission("os.name os.version", "read"), new PropertyPermission("os.*", "read"),
            new PropertyPermission("user.home", "read"), new FilePermission("/", "write"), new AllPermission(), null,
        };
        for (Permission permission : permissions) {
            System.out.println(answer(() -> AccessController.checkPermission(permission)));
            System.out.println(answer(() -> AccessController.getContext().checkPermission(permission)));
            PrivilegedAction<String> privileged = () -> answer(() -> AccessController.checkPermission(permission));
            System.out.println(AccessController.doPrivileged(privileged));
        }
    }

    private static String answer(Runnable check) {
        try {
            check.run();
            return "granted";
        } catch (AccessControlException denial) {
            return denial.getMessage() + " for " + denial.getPermission().getName();
        } catch (NullPointerException missing) {
            return missing.getMessage();
        }
    }
}
