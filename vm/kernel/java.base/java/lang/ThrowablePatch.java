package java.lang;

import fulmar.Backtrace;
import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(Throwable.class)
final class ThrowablePatch {
    @Alias private transient Object backtrace;

    @Substitute
    private Throwable fillInStackTrace(int unused) {
        backtrace = Backtrace.capture();
        return (Throwable) (Object) this;
    }

    static StackTraceElement[] decode(Throwable throwable) {
        int[] frames = (int[]) ((ThrowablePatch) (Object) throwable).backtrace;
        return frames == null ? new StackTraceElement[0] : Backtrace.of(throwable, frames);
    }
}
