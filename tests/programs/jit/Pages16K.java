//! stats default eager: jit.traces_compiled > 0
//! page-size: 16384
//! vm: -Xmx3m

/** The heap, the stacks and the cache on a kernel with 16 KiB pages. */
public class Pages16K {
    public static void main(String[] args) throws InterruptedException {
        Mappings.exercise();
    }
}
