package fulmar.link;

/** What only the packer knows. It writes the bodies of these methods. */
public final class Linked {
    private Linked() {}

    /** Calls the program's entry point. */
    public static native void invokeMain(String[] arguments);

    public static native String mainClass();

    /**
     * A newline, then a line for each linked library package: its name, a space, {@code +} if it is
     * exported or else {@code -}, and its module.
     */
    public static native String packages();

    /** The version of the JDK that the library came from. */
    public static native String javaVersion();
}
