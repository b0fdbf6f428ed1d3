package jdk.internal.reflect;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.reflect.Metadata;

/** The constants that a class's annotations use. */
@Patch(value = ConstantPool.class, replacesInitializer = true)
public final class ConstantPoolPatch {
    @Alias private Object constantPoolOop;

    /** Null until one is needed: most members have no annotations. */
    private Metadata[] constants;

    public static ConstantPool of(Class<?> type) {
        ConstantPool pool = new ConstantPool();
        ((ConstantPoolPatch) (Object) pool).constantPoolOop = type;
        return pool;
    }

    private Metadata constant(int index) {
        if (constants == null) {
            constants = Metadata.of((Class<?>) constantPoolOop).records(Metadata.CONSTANTS);
        }
        return constants[index];
    }

    @Substitute
    public String getUTF8At(int index) {
        return constant(index).text(Metadata.VALUE);
    }

    @Substitute
    public long getLongAt(int index) {
        return constant(index).number(Metadata.VALUE);
    }

    @Substitute
    public int getIntAt(int index) {
        return (int) getLongAt(index);
    }

    @Substitute
    public float getFloatAt(int index) {
        return Float.intBitsToFloat(getIntAt(index));
    }

    @Substitute
    public double getDoubleAt(int index) {
        return Double.longBitsToDouble(getLongAt(index));
    }
}
