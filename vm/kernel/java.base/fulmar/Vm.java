package fulmar;

/** The VM's own services. A method is the address of its metadata. */
public final class Vm {
    private Vm() {}

    /** Ends the process at once. */
    public static native void halt(int status);

    /**
     * Called once, when the library has booted. A zygote forks its children here, so nothing before it may
     * start a thread, draw a seed, or read the environment or the working folder.
     */
    public static native String[] arguments();

    /** Keys and values by turns, from the {@code -D} options. */
    public static native String[] properties();

    public static native String version();

    /** The number of the resource of this name that follows {@code index} others in class-path order, or -1. */
    public static native int findResource(String name, int index);

    public static native int resourceSize(int resource);

    /** Both ranges must be within their bounds. A call costs some hundreds of instructions. */
    public static native void readResource(int resource, int position, byte[] into, int offset, int length);

    /**
     * A resource's size in the high half and its address in the low half, or -1. The whole of it stays in memory from
     * then on, so this is for small tables that are searched in place.
     */
    public static native long resource(String name, int index);

    /** A copy of what the packer wrote for {@code fulmar.reflect.Metadata}, or null. */
    public static native byte[] description(Class<?> type);

    /** The name as {@link Class#getName} gives it. */
    public static native String className(Class<?> type);

    /** The flags of the class's definition, which are not those of an inner class's declaration. */
    public static native int classFlags(Class<?> type);

    /** The name of the source file, or null. */
    public static native String sourceFile(Class<?> type);

    /** Finds a class, primitive or array type by its descriptor, or returns null. */
    public static native Class<?> findClass(String descriptor);

    public static native void initialize(Class<?> type);

    public static native boolean isInitialized(Class<?> type);

    /** The offset of a field that the class declares, its address if it is static, or 0. */
    public static native int fieldOffset(Class<?> type, String name);

    public static native int loadedClasses();

    public static native long collections();

    /** How long the collector has stopped the program, in all. */
    public static native long pauseMicros();

    /** Collects only the objects that were made since the last collection. */
    public static native void collectYoung();

    /** What {@code Unsafe} and zlib hold outside the heap. */
    public static native long nativeBytes();

    /** Lets this thread go a little past the heap's limit from now on, so that it can say why it ends. */
    public static native void allowOverdraft();

    /** Waits until the collector has cleared references that have queues. */
    public static native void awaitCleared();

    public static native boolean hasCleared();

    /** Takes the list of those, which goes through {@code discovered}. Null if it is empty. */
    public static native java.lang.ref.Reference<?> takeCleared();

    /** The innermost callers of this method, as pairs of a method and an offset in its code. */
    public static native int[] backtrace(int maxFrames);

    public static native Class<?> methodClass(int method);

    public static native String methodName(int method);

    public static native int methodFlags(int method);

    /** The source line at an offset in a method's code, or -1. */
    public static native int lineNumber(int method, int offset);
}
