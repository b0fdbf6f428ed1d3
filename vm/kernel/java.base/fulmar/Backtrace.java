package fulmar;

import java.lang.reflect.Modifier;

/** Decodes the frames that {@link Vm#backtrace} records. */
public final class Backtrace {
    private static final int MAX_DEPTH = 1024;
    /** Room for the frames that are trimmed from the top of a trace. */
    private static final int SLACK = 32;
    private static final int SYNTHETIC = 0x1000;
    private static final int NATIVE_LINE = -2;

    private Backtrace() {}

    public static int[] capture() {
        return Vm.backtrace(MAX_DEPTH + SLACK);
    }

    /** The trace of a throwable, without the frames that made it. */
    public static StackTraceElement[] of(Throwable throwable, int[] frames) {
        int start = skip(frames, 0, throwable, "fillInStackTrace");
        return decode(frames, skip(frames, start, throwable, "<init>"));
    }

    private static int skip(int[] frames, int start, Throwable throwable, String name) {
        for (; start < frames.length; start += 2) {
            int method = frames[start];
            Class<?> type = Vm.methodClass(method);
            if (!isHidden(type) && !(type.isInstance(throwable) && Vm.methodName(method).equals(name))) {
                break;
            }
        }
        return start;
    }

    /** The visible frames from index {@code start} on. */
    public static StackTraceElement[] decode(int[] frames, int start) {
        StackTraceElement[] elements = new StackTraceElement[Math.min((frames.length - start) / 2, MAX_DEPTH)];
        int count = 0;
        for (int i = start; i < frames.length && count < elements.length; i += 2) {
            int method = frames[i];
            Class<?> type = Vm.methodClass(method);
            if (!isHidden(type)) {
                boolean isNative = (Vm.methodFlags(method) & Modifier.NATIVE) != 0;
                int line = isNative ? NATIVE_LINE : Vm.lineNumber(method, frames[i + 1]);
                elements[count++] = StackTraceElementPatch.of(type, Vm.methodName(method), line);
            }
        }
        StackTraceElement[] visible = new StackTraceElement[count];
        System.arraycopy(elements, 0, visible, 0, count);
        return visible;
    }

    /** The class that called the caller of {@code Reflection.getCallerClass}, or null. */
    public static Class<?> callerClass() {
        int sensitiveFrames = 3;
        for (int limit = 8;; limit *= 4) {
            int[] frames = Vm.backtrace(limit);
            for (int i = 2 * sensitiveFrames; i < frames.length; i += 2) {
                Class<?> type = Vm.methodClass(frames[i]);
                if (!isReflection(type)) {
                    return type;
                }
            }
            if (frames.length < 2 * limit) {
                return null;
            }
        }
    }

    private static boolean isReflection(Class<?> type) {
        String name = type.getName();
        return name.equals("java.lang.reflect.Method") || name.endsWith("MethodAccessorImpl")
                || name.startsWith("fulmar.reflect.");
    }

    /** Frames that java does not have, or does not show: the kernel's own, and those of lambda objects. */
    public static boolean isHidden(Class<?> type) {
        return type.getName().startsWith("fulmar.") || isLambda(type);
    }

    public static boolean isLambda(Class<?> type) {
        return (Vm.classFlags(type) & SYNTHETIC) != 0 && type.getName().indexOf("$$Lambda$") >= 0;
    }
}
