//! stats default eager: jit.traces_compiled > 0
//! stats small-cache: jit.flushes > 0
//! stats small-cache: jit.chained_exits > 0
//! stats small-cache: jit.cache_peak_bytes <= 16384
//! stats small-cache: jit.records_peak_bytes > 4096
//! stats small-cache: jit.records_peak_bytes < 12288
//! stats default: jit.flushes == 0
//! stats default: jit.cache_peak_bytes > 16384
//! stats interpreter: jit.traces_compiled == 0

/** More hot code than the smallest cache holds: it is flushed, and the answers stay the same. */
public class SmallCache {
    public static void main(String[] args) {
        for (int round = 0; round < 2; round++) System.out.println(HotCode.run(round, 500));
    }
}
