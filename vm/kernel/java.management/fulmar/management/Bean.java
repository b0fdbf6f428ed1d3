package fulmar.management;

import fulmar.Unsupported;
import java.lang.management.PlatformManagedObject;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;

/** One of the platform's beans. */
abstract class Bean implements PlatformManagedObject {
    private final String type;

    Bean(String type) {
        this.type = type;
    }

    @Override
    public ObjectName getObjectName() {
        try {
            return new ObjectName("java.lang:type=" + type);
        } catch (MalformedObjectNameException impossible) {
            throw new InternalError(impossible);
        }
    }

    public boolean isVerbose() {
        return false;
    }

    public void setVerbose(boolean isVerbose) {
        if (isVerbose) {
            throw Unsupported.feature("turning on -verbose while it runs");
        }
    }
}
