package java.util;

import fulmar.link.Alias;
import fulmar.link.Patch;
import java.io.ObjectStreamField;
import java.util.concurrent.atomic.AtomicLong;
import jdk.internal.misc.Unsafe;

/** The JDK finds the seed's offset by reflection, which every user of {@code ConcurrentHashMap} would link. */
@Patch(value = Random.class, replacesInitializer = true)
final class RandomPatch {
    @Alias private static AtomicLong seedUniquifier = new AtomicLong(8682522807148012L);
    @Alias private static Unsafe unsafe = Unsafe.getUnsafe();
    @Alias private static long seedOffset = unsafe.objectFieldOffset(Random.class, "seed");

    @Alias private static ObjectStreamField[] serialPersistentFields = {
        new ObjectStreamField("seed", long.class),
        new ObjectStreamField("nextNextGaussian", double.class),
        new ObjectStreamField("haveNextNextGaussian", boolean.class),
    };
}
