package java.time;

import fulmar.link.Alias;
import fulmar.link.Original;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Makes its one big number only when it is needed, since every user of time initialises this class. */
@Patch(value = Duration.class, replacesInitializer = true)
final class DurationPatch {
    @Alias private static DurationPatch ZERO = new DurationPatch(0, 0);
    @Alias private static BigInteger BI_NANOS_PER_SECOND;

    @Alias
    private DurationPatch(long seconds, int nanos) {}

    @Original("create")
    private static native Duration ofExactSeconds(BigDecimal seconds);

    @Substitute
    private static Duration create(BigDecimal seconds) {
        BI_NANOS_PER_SECOND = BigInteger.valueOf(1_000_000_000);
        return ofExactSeconds(seconds);
    }
}
