/** Describes exceptions in a way that two virtual machines can agree on. */
public final class Faults {
    /** As a call of a method handle, it may throw anything. */
    public interface Invocation {
        Object run() throws Throwable;
    }

    private Faults() {}

    /** Prints the result, or only the class of what is thrown, where messages may differ. */
    public static void showKind(Invocation invocation) {
        try {
            System.out.println(invocation.run());
        } catch (Throwable thrown) {
            System.out.println(thrown.getClass().getName());
        }
    }

    /** Prints what {@code action} throws. */
    public static void show(String label, Runnable action) {
        try {
            action.run();
            System.out.println(label + ": nothing thrown");
        } catch (Throwable thrown) {
            System.out.println(label + ": " + thrown);
        }
    }

    /** The exception, with the method and line of each frame outside the class library. */
    public static String trace(Throwable thrown) {
        StringBuilder text = new StringBuilder(thrown.toString());
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (!frame.getClassName().startsWith("java.")) {
                text.append(" < ").append(frame.getMethodName()).append(':').append(frame.getLineNumber());
            }
        }
        return text.toString();
    }
}
