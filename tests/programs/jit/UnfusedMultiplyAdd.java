//! stats default eager: jit.traces_compiled > 0
//! ir: main has some mul.d
//! ir: main has some mul.f

/** A product is rounded before it is added to, unless the program calls fma. */
public class UnfusedMultiplyAdd {
    public static void main(String[] args) {
        Digest plain = new Digest(), fused = new Digest();
        int differences = 0;
        for (int i = 1; i < 3000; i++) {
            double x = 1 + i * 0x1p-30, square = 1 + i * 0x1p-29;
            float y = 1 + i * 0x1p-16f, narrowSquare = 1 + i * 0x1p-15f;
            plain.add(x * x - square);
            plain.add(square - x * x);
            plain.add(-square + x * x);
            plain.add(-(x * x) + square);
            plain.add(y * y - narrowSquare);
            plain.add(narrowSquare - y * y);
            if (i % 100 == 1) {
                fused.add(Math.fma(x, x, -square));
                if (Math.fma(x, x, -square) != x * x - square) differences++;
            }
        }
        plain.print("plain");
        fused.print("fused");
        System.out.println(differences);
    }
}
