package fulmar.link;

/** What only the packer knows. It writes the bodies of these methods. */
public final class Linked {
    private Linked() {}

    /** Calls the program's entry point. */
    public static native void invokeMain(String[] arguments);

    public static native String mainClass();

    /**
     * A newline, then a line for each linked library package: its name, a space, {@code +} if it is
     * exported, {@code -} if it is not or {@code !} if the library lacks it, and its module.
     */
    public static native String packages();

    /** The version of the JDK that the library came from. */
    public static native String javaVersion();

    /** A newline, then a line for each class {@code C} that implements {@code Comparable<C>}. */
    public static native String selfComparable();
}
