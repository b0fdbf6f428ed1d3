package java.lang;

import fulmar.Modules;
import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(Runtime.class)
final class RuntimePatch {
    @Substitute
    public native int availableProcessors();

    @Substitute
    public native long freeMemory();

    @Substitute
    public native long totalMemory();

    @Substitute
    public native long maxMemory();

    @Substitute
    public native void gc();

    @Substitute
    public void runFinalization() {
        Finalizers.awaitDue();
    }

    @Substitute
    void load0(Class<?> caller, String file) {
        throw noJni(file);
    }

    @Substitute
    void loadLibrary0(Class<?> caller, String name) {
        if (!Modules.isLibrary(caller)) {
            throw noJni(name);
        }
    }

    /** Programs that can do without a native library expect this error. */
    private static UnsatisfiedLinkError noJni(String library) {
        return new UnsatisfiedLinkError("cannot load ".concat(library) + ": Fulmar does not support native libraries (JNI)");
    }
}
