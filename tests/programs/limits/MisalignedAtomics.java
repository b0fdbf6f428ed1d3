//! stdout: misaligned atomic access of 8 bytes at offset 20
//! stdout: misaligned atomic access of 8 bytes at offset 17
//! stdout: misaligned atomic access of 8 bytes at offset 28
//! stdout: misaligned atomic access of 4 bytes at offset 18
//! stdout: misaligned atomic access of 4 bytes at offset 19
//! stdout: outside the heap too
//! stdout: 81985529216486895
import java.lang.reflect.Field;
import java.util.function.LongConsumer;
import sun.misc.Unsafe;

/** No ARM core can do these, so they throw, as java does there. On x86-64 it lets them pass. */
public class MisalignedAtomics {
    /** Makes the access hot while it is aligned, and gives the complaint once it is not. */
    static String complaint(long aligned, int misalignment, LongConsumer access) {
        try {
            for (int i = 0; i <= 2000; i++) access.accept(aligned + i / 2000 * misalignment);
            return "none";
        } catch (InternalError e) {
            return e.getMessage();
        }
    }

    public static void main(String[] args) throws Exception {
        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        Unsafe unsafe = (Unsafe) field.get(null);
        byte[] bytes = new byte[32];
        long base = Unsafe.ARRAY_BYTE_BASE_OFFSET;
        System.out.println(complaint(base, 4, at -> unsafe.getLongVolatile(bytes, at)));
        System.out.println(complaint(base, 1, at -> unsafe.putOrderedLong(bytes, at, 1)));
        System.out.println(complaint(base, 12, at -> unsafe.compareAndSwapLong(bytes, at, 1, 1)));
        System.out.println(complaint(base, 2, at -> unsafe.getAndAddInt(bytes, at, 1)));
        System.out.println(complaint(base, 3, at -> unsafe.putFloatVolatile(bytes, at, 1)));
        if (complaint(unsafe.allocateMemory(16), 4, at -> unsafe.putLongVolatile(null, at, 1)).startsWith("misaligned")) {
            System.out.println("outside the heap too");
        }
        unsafe.putLong(bytes, base + 3, 0x0123_4567_89ab_cdefL);
        System.out.println(unsafe.getLong(bytes, base + 3));
    }
}
