package jdk.internal.ref;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.lang.ref.ReferenceQueue;

@Patch(CleanerImpl.class)
final class CleanerImplPatch {
    @Alias private ReferenceQueue<Object> queue;
    @Alias private PhantomCleanable<?> phantomCleanableList;

    /** Waits without the JDK's timeout, which would wake an idle device every minute. */
    @Substitute
    public void run() {
        while (!phantomCleanableList.isListEmpty()) {
            try {
                ((java.lang.ref.Cleaner.Cleanable) queue.remove()).clean();
            } catch (Throwable ignored) {
                // A cleaner's specification says that exceptions are ignored.
            }
        }
    }
}
