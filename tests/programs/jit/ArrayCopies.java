//! stats default eager: jit.traces_compiled > 0
//! ir: main has some memmove

/** System.arraycopy on each element size: overlaps, short lengths and faults. */
public class ArrayCopies {
    public static void main(String[] args) {
        byte[] bytes = new byte[48];
        char[] chars = new char[48];
        int[] ints = new int[48];
        long[] longs = new long[48];
        Object[] objects = new Object[48];
        Digest digest = new Digest();
        for (int from = 0; from < 5; from++) for (int to = 0; to < 5; to++) for (int n = 0; n < 36; n += 1 + n / 9) {
            for (int i = 0; i < 48; i++) objects[i] = longs[i] = ints[i] = chars[i] = (char) (bytes[i] = (byte) i);
            int before = ints[to];
            System.arraycopy(bytes, from, bytes, to, n);
            System.arraycopy(chars, from, chars, to, n);
            System.arraycopy(ints, from, ints, to, n);
            System.arraycopy(longs, from, longs, to, n);
            System.arraycopy(objects, from, objects, to, n);
            long sum = before - ints[to];
            for (int i = 0; i < 42; i++) sum = sum * 3 + bytes[i] + chars[i] + ints[i] + longs[i] + (Long) objects[i];
            digest.add(sum);
        }
        digest.print("overlaps");

        int[] edges = {0, 1, 47, 48, 49, -1, Integer.MAX_VALUE, Integer.MIN_VALUE};
        for (int from : edges) for (int to : edges) for (int n : edges) digest.add(copy(ints, from, ints, to, n));
        digest.print("ranges");

        String[] strings = new String[3];
        Object[] arrays = {ints, longs, new float[3], new Object[] {"a", 1, "c"}, strings, "no array", null};
        for (int round = 0; round < 5; round++) for (Object a : arrays) for (Object b : arrays) {
            digest.add(copy(a, 0, b, 0, round % 4));
            digest.add(strings[0] + strings[1] + strings[2]);
        }
        digest.print("types");
    }

    static String copy(Object source, int from, Object destination, int to, int length) {
        try {
            System.arraycopy(source, from, destination, to, length);
            return "copied";
        } catch (RuntimeException e) {
            return e.getClass().getName();
        }
    }
}
