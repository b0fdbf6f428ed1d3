package java.lang;

import fulmar.Backtrace;
import fulmar.Vm;
import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.reflect.Mirror;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Walks a stack trace that is taken whole. */
@Patch(StackWalker.class)
final class StackWalkerPatch {
    @Alias private boolean retainClassRef;

    private static final class Frame implements StackWalker.StackFrame {
        private final int method;
        private final int offset;
        private final boolean retainsClass;

        Frame(int method, int offset, boolean retainsClass) {
            this.method = method;
            this.offset = offset;
            this.retainsClass = retainsClass;
        }

        @Override
        public Class<?> getDeclaringClass() {
            requireClasses(retainsClass);
            return Vm.methodClass(method);
        }

        @Override
        public MethodType getMethodType() {
            requireClasses(retainsClass);
            return MethodType.fromMethodDescriptorString(getDescriptor(), null);
        }

        @Override
        public String getDescriptor() {
            return Mirror.methodDescriptor(method);
        }

        @Override
        public String getClassName() {
            return Vm.methodClass(method).getName();
        }

        @Override
        public String getMethodName() {
            return Vm.methodName(method);
        }

        /** The offset in the dex code. */
        @Override
        public int getByteCodeIndex() {
            return offset;
        }

        @Override
        public String getFileName() {
            return toStackTraceElement().getFileName();
        }

        @Override
        public int getLineNumber() {
            return toStackTraceElement().getLineNumber();
        }

        @Override
        public boolean isNativeMethod() {
            return toStackTraceElement().isNativeMethod();
        }

        @Override
        public StackTraceElement toStackTraceElement() {
            return Backtrace.element(method, offset);
        }

        @Override
        public String toString() {
            return toStackTraceElement().toString();
        }
    }

    @Alias
    native boolean hasOption(StackWalker.Option option);

    @Substitute
    public <T> T walk(Function<? super Stream<StackWalker.StackFrame>, ? extends T> function) {
        return function.apply(frames().stream());
    }

    @Substitute
    public void forEach(Consumer<? super StackWalker.StackFrame> action) {
        frames().forEach(action);
    }

    @Substitute
    public Class<?> getCallerClass() {
        requireClasses(retainClassRef);
        List<StackWalker.StackFrame> frames = frames();
        if (frames.size() < 2) {
            throw new IllegalCallerException("no caller frame");
        }
        return frames.get(1).getDeclaringClass();
    }

    private static void requireClasses(boolean areRetained) {
        if (!areRetained) {
            throw new UnsupportedOperationException("This stack walker does not have RETAIN_CLASS_REFERENCE access");
        }
    }

    private List<StackWalker.StackFrame> frames() {
        boolean showsReflection =
                hasOption(StackWalker.Option.SHOW_REFLECT_FRAMES) || hasOption(StackWalker.Option.SHOW_HIDDEN_FRAMES);
        ArrayList<StackWalker.StackFrame> frames = new ArrayList<>();
        int[] trace = Vm.backtrace(Integer.MAX_VALUE);
        for (int i = 0; i < trace.length; i += 2) {
            Class<?> type = Vm.methodClass(trace[i]);
            boolean isOwn = frames.isEmpty() && type == StackWalker.class;
            if (!isOwn && !Backtrace.isHidden(trace[i]) && (showsReflection || !Backtrace.isReflection(type))) {
                frames.add(new Frame(trace[i], trace[i + 1], retainClassRef));
            }
        }
        return frames;
    }
}
