package fulmar.reflect;

import fulmar.Vm;
import java.lang.ref.WeakReference;

/**
 * What a class remembers of the bytes that {@link Metadata} reads. They are kept only until the next collection, so the
 * facts that are asked for most often are kept beside them.
 */
public final class Description extends WeakReference<byte[]> {
    private static final Description NONE = new Description(null, 0, 0);

    /** A bit for each entry that the class's record has. */
    final int entries;
    private final int modifiers;

    private Description(byte[] bytes, int entries, int modifiers) {
        super(bytes);
        this.entries = entries;
        this.modifiers = modifiers;
    }

    /** The packer watches this: a program that cannot reach it needs no descriptions. */
    static Description of(Class<?> type) {
        Description known = ClassPatch.of(type).description;
        return known != null ? known : remember(type, Vm.description(type));
    }

    /** Only for a class that has some entry. */
    static byte[] bytes(Class<?> type) {
        byte[] bytes = of(type).get();
        if (bytes == null) {
            bytes = Vm.description(type);
            remember(type, bytes);
        }
        return bytes;
    }

    /** The flags that the class was declared with, which for a nested one are not those of its definition. */
    public static int modifiers(Class<?> type) {
        Description description = of(type);
        return (description.entries & 1 << Metadata.MODIFIERS) != 0 ? description.modifiers : Vm.classFlags(type);
    }

    private static Description remember(Class<?> type, byte[] bytes) {
        Description description = NONE;
        if (bytes != null) {
            Metadata record = new Metadata(type, bytes, 0);
            description = new Description(bytes, record.entries, (int) record.number(Metadata.MODIFIERS));
        }
        return ClassPatch.of(type).description = description;
    }
}
