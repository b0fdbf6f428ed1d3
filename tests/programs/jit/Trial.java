//! stats default: jit.recompilations == 1
//! stats default: jit.flushes == 0
//! stats default: jit.traces_compiled >= 2
//! stats eager interpreter: jit.recompilations == 0

/** A loop that never leaves compiled code still reports what it saves, and is compiled again without its meter. */
public class Trial {
    public static void main(String[] args) {
        int sum = 0;
        for (int i = 0; i < 400_000; i++) sum = sum * 31 + (i ^ sum >>> 7);
        System.out.println(sum);
    }
}
