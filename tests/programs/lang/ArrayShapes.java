/** Creating, filling and cloning arrays of each type and rank. */
public class ArrayShapes {
    static class Sheep implements Cloneable {
        long wool = 1L << 40;
        int[] shared = {1};
        @Override public Sheep clone() throws CloneNotSupportedException { return (Sheep) super.clone(); }
    }

    public static void main(String[] args) throws CloneNotSupportedException {
        boolean[] z = {true, false, true};
        byte[] b = {-128, 0, 127, 1, 2, 3, 4};
        char[] c = {'a', '\uffff', 0, 'b', 'c'};
        short[] s = {-32768, 32767, 1, 2, 3};
        int[] i = {Integer.MIN_VALUE, args.length, -1, 5, 6, 7};
        long[] j = {Long.MIN_VALUE, 1L << 32, -1, 8, 9};
        float[] f = {-0f, Float.NaN, 1.5f, 2, 3};
        double[] d = {-0.0, Double.MIN_VALUE, 1.5, 2, 3};
        Object[] all = {z.clone(), b.clone(), c.clone(), s.clone(), i.clone(), j.clone(), f.clone(), d.clone()};
        System.out.println(java.util.Arrays.deepToString(all).replace('\uffff', '?').replace('\0', '0'));
        for (Object array : all) System.out.print(array.getClass().getName());
        String[][][] partial = new String[2][3][];
        long[][][] empty = new long[2][0][5];
        System.out.println(partial.getClass().getName() + partial[1][2] + empty[1].length + (partial[0] == partial[1]));
        System.out.println(partial.clone()[1] == partial[1]);

        int k = 0;
        i[k++] = i[k++] + k;
        i[k] = k = 4;
        j[k]++;
        b[2] += 1.5;
        System.out.println(i[0] + " " + i[2] + " " + j[4] + " " + b[2]);

        Sheep sheep = new Sheep();
        Digest digest = new Digest();
        for (int n = 0; n < 1000; n++) {
            Sheep twin = sheep.clone();
            twin.wool += twin.shared[0]++;
            short[][] grid = new short[n % 4 + 1][n % 5 + 1];
            grid[n % 4][n % 5] = (short) (n * 99);
            long[] table = {1, 2, 3, 1L << 33, 5, 6};
            table[n % 6] += n;
            digest.add(twin.wool - sheep.wool + grid[0][0] + table[3] + table.clone()[n % 5]);
        }
        digest.print("hot");
    }
}
