/** The superclass of the random programs that `cargo xtask fuzz` writes. */
class Generated {
    static final Digest digest = new Digest();
    static int turn;

    interface Operation {
        int apply(int a, long b);
    }

    abstract static class Fields implements Operation {
        int i = 1, k;
        long j = 1L << 32;
        volatile long shared;
        float f = 0.5f;
        double d;
        byte b;
        char c;
        short s;
        boolean z;

        Fields with(int i, long j) {
            this.i = i;
            this.j = j;
            return this;
        }
    }

    static final class Signal extends RuntimeException {
        private static final long serialVersionUID = 1;
        final int code;

        Signal(int code) {
            super(null, null, false, false);
            this.code = code;
        }
    }

    static void note(RuntimeException e) {
        digest.add(turn + (e instanceof Signal signal ? signal.code : e.getClass().getName().length()));
    }

    static void fold(Object object) {
        if (object instanceof Fields o) {
            digest.add(o.i + 3L * o.k + 5 * o.j + 7 * o.shared + 11 * o.b + 13 * o.c + 17 * o.s + (o.z ? 1 : 0));
            digest.add(o.f);
            digest.add(o.d);
            digest.add(Thread.holdsLock(o));
        }
        if (object instanceof Object[] array) for (Object element : array) fold(element);
        if (object instanceof int[] array) for (int element : array) digest.add(element);
        if (object instanceof long[] array) for (long element : array) digest.add(element);
        if (object instanceof float[] array) for (float element : array) digest.add(element);
        if (object instanceof double[] array) for (double element : array) digest.add(element);
        if (object instanceof byte[] array) for (byte element : array) digest.add(element);
        if (object instanceof char[] array) for (char element : array) digest.add(element);
        if (object instanceof short[] array) for (short element : array) digest.add(element);
    }
}
