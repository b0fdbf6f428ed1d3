//! vm: -Xjitthreshold:20
//! stats default eager: jit.traces_compiled > 0

import java.lang.reflect.Array;
import java.util.Arrays;

/** Natives that compiled code does for itself, at sites that see more classes than it specialises on. */
public class ClassIntrinsics {
    static class Point implements Cloneable {
        int x;
        long y;
        Object tag;

        Point copy() throws CloneNotSupportedException { return (Point) clone(); }
    }

    static class Pixel extends Point { byte shade = 3; }

    static final Class<?>[] CLASSES = {
        String.class, int.class, int[].class, Runnable.class, Point.class, Pixel.class, Object[][].class, long.class,
    };
    static final Object[] OBJECTS = {"text", null, new int[1], new Pixel(), new Point(), new String[1][], 7L};

    public static void main(String[] args) throws Exception {
        Digest digest = new Digest();
        for (int i = 0; i < 1500; i++) {
            Class<?> type = CLASSES[i % (1 + i / 150) % CLASSES.length];
            digest.add(type.isInstance(OBJECTS[i % 7]));
            digest.add(type.isAssignableFrom(CLASSES[i / 3 % 8]));
            digest.add((type.isArray() ? 1 : 0) + (type.isInterface() ? 2 : 0) + (type.isPrimitive() ? 4 : 0));
            digest.add(type.getComponentType() == null ? "" : type.getComponentType().getName());
            try {
                Object array = Array.newInstance(type, i % 97 == 96 ? -1 : i % 600);
                digest.add(array.getClass().getName() + Array.getLength(array));
            } catch (NegativeArraySizeException e) {
                digest.add(i);
            }
        }
        digest.print("classes");

        for (int i = 0; i < 600; i++) {
            Point point = (Point) CLASSES[4 + i / 200 % 2].getDeclaredConstructor().newInstance();
            point.x = i;
            point.y = (long) i << 31;
            point.tag = OBJECTS[0];
            int hash = point.hashCode();
            synchronized (point) {
                Point copy = point.copy();
                point.x++;
                digest.add(copy.x + copy.y + (copy instanceof Pixel pixel ? pixel.shade : 0));
                digest.add(copy.tag == point.tag && !Thread.holdsLock(copy) && hash == System.identityHashCode(point));
            }
            digest.add(Thread.holdsLock(point));
        }
        digest.print("copies of hashed and locked objects");

        Object[][] sources = {{"a", "b", null}, new String[] {"c", "d", "e"}, {"f", 1, "g"}};
        for (int i = 0; i < 900; i++) {
            Object[] target = i % 2 == 0 ? new String[3] : new Comparable<?>[3];
            try {
                System.arraycopy(sources[i / 300], 0, target, i % 3 / 2, 2);
            } catch (ArrayStoreException e) {
                digest.add(i);
            }
            digest.add(Arrays.toString(target));
        }
        digest.print("copies that check each element");
    }
}
