package jdk.internal.reflect;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.reflect.Metadata;

/** The constants that a class's annotations use. */
@Patch(value = ConstantPool.class, replacesInitializer = true)
public final class ConstantPoolPatch {
    @Alias private Object constantPoolOop;

    public static ConstantPool of(int[] constants) {
        ConstantPool pool = new ConstantPool();
        ((ConstantPoolPatch) (Object) pool).constantPoolOop = constants;
        return pool;
    }

    private int item(int index) {
        return ((int[]) constantPoolOop)[index];
    }

    @Substitute
    public String getUTF8At(int index) {
        return Metadata.text(item(index));
    }

    @Substitute
    public long getLongAt(int index) {
        return Metadata.wide(item(index));
    }

    @Substitute
    public int getIntAt(int index) {
        return Metadata.entry(item(index), 0);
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
