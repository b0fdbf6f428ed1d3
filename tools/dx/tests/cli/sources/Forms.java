/** Each method must compile to the instructions in the comment above it. */
class Forms {
    int field;

    // add-int/2addr return
    static int twoAddress(int a, int b) { return a + b; }

    // mul-int rsub-int shl-int not-int return
    static int literals(int a) { return ~((1000 - 3 * a) << 33); }

    // mul-long/2addr return-wide
    static long coalesced(long a) { long b = a, c = b; long d = c * b; return d; }

    // aput add-int if-ltz return-void
    static void postIncrement(int[] array, int at, int value) { do array[at++] = value; while (at < 0); }

    // const/4 new-array fill-array-data return-object
    static short[] table() { return new short[] {1, -2, 300, 4}; }

    // filled-new-array move-result-object return-object
    static Object[] filled(String a, Object b) { return new Object[] {a, b}; }

    // const/4 new-array const/4 aput-object return-object
    static Number[] storeIsChecked(Integer a) { return new Number[] {a}; }

    // aget-object aget-boolean aget-byte if-eqz return const/4 return
    static int booleans(boolean[][] z, byte[] b, int i) {
        boolean flag = z[i][i];
        int value = b[i];
        return flag ? value : 0;
    }

    // invoke-virtual/range return-void
    void forwards(int a, long b, int c, Object d) { forwards(a, b, c, d); }

    // if-eqz const/4 goto const/4 iput return-void
    void conditionalStore(boolean flag) { field = flag ? 1 : 2; }

    // const/4 aput aput return-void
    static void sharedConstant(int[] a, int[] b, int value) { a[3] = value; b[3] = value; }

    // monitor-enter iget monitor-exit return move-exception monitor-exit throw
    synchronized int locked() { return field; }

    // packed-switch return neg-int return not-int return
    static int dense(int key) {
        switch (key) {
            default: return key;
            case Integer.MAX_VALUE - 2: case Integer.MAX_VALUE: return -key;
            case Integer.MAX_VALUE - 1: return ~key;
        }
    }
}
