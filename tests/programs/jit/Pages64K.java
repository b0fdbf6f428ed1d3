//! stats default eager: jit.traces_compiled > 0
//! page-size: 65536
//! vm: -Xmx3m

/** The heap, the stacks and the cache on a kernel with 64 KiB pages. */
public class Pages64K {
    public static void main(String[] args) throws InterruptedException {
        Mappings.exercise();
    }
}
