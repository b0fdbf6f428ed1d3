// A loop with so many unpredictable branches that no two iterations take the same path.
public class UnbiasedBranches {
    static double slope(int hash, double x, double y, double z) {
        double u = (hash & 8) == 0 ? x : y, v = (hash & 12) == 0 ? y : (hash & 5) == 4 ? x : z;
        return ((hash & 1) == 0 ? u : -u) + ((hash & 2) == 0 ? v : -v);
    }

    public static void main(String[] args) {
        int seed = 1;
        for (int round = 0; round < 5; round++) {
            double sum = 0;
            for (int i = 0; i < 40000; i++) {
                seed = seed * 1103515245 + 12345;
                int h = seed ^ seed >>> 15;
                double x = (i & 63) / 64.0, y = 1 - x, z = x * y;
                sum += slope(h, x, y, z) + slope(h >> 4, y, x, z) + slope(h >> 8, z, y, x) + slope(h >> 12, x, z, y)
                    + slope(h >> 16, y, z, x) + slope(h >> 20, z, x, y) + slope(h >> 24, x, x, z) + slope(h >> 28, y, y, z);
            }
            System.out.println(sum);
        }
    }
}
