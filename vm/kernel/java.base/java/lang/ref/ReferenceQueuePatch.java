package java.lang.ref;

import fulmar.link.Patch;

@Patch(ReferenceQueue.class)
final class ReferenceQueuePatch {
    /** Not static, so that a program that makes no queue links no thread. */
    void expectReferences() {
        ReferencePatch.Handler.startOnce();
    }
}
