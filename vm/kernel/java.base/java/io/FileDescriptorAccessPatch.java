package java.io;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import jdk.internal.access.JavaIOFileDescriptorAccess;

@Patch(name = "java.io.FileDescriptor$1")
public final class FileDescriptorAccessPatch {
    public static JavaIOFileDescriptorAccess make() {
        return (JavaIOFileDescriptorAccess) (Object) new FileDescriptorAccessPatch();
    }

    @Substitute
    public boolean getAppend(FileDescriptorPatch descriptor) {
        return descriptor.appends();
    }
}
