//! stats default eager: jit.traces_compiled > 0

/** More live values of each kind than there are registers, across side exits, calls and collections. */
public class RegisterPressure {
    static long helper(long a, int depth) { return depth == 0 ? a * 3 : helper(a + 1, depth - 1) ^ a; }

    public static void main(String[] args) {
        int i0 = 1, i1 = 2, i2 = 3, i3 = 4, i4 = 5, i5 = 6;
        int i6 = 7, i7 = 8, i8 = 9, i9 = 10, i10 = 11, i11 = 12;
        long l0 = 1L << 31, l1 = 2L << 31, l2 = 3L << 31, l3 = 4L << 31, l4 = 5L << 31, l5 = 6L << 31;
        long l6 = 7L << 31, l7 = 8L << 31, l8 = 9L << 31, l9 = 10L << 31, l10 = 11L << 31, l11 = 12L << 31;
        long l12 = 13L << 31, l13 = 14L << 31, l14 = 15L << 31, l15 = 16L << 31, l16 = 17L << 31, l17 = 18L << 31;
        double d0 = 0.5, d1 = 1.5, d2 = 2.5, d3 = 3.5, d4 = 4.5, d5 = 5.5;
        double d6 = 6.5, d7 = 7.5, d8 = 8.5, d9 = 9.5, d10 = 10.5, d11 = 11.5;
        double d12 = 12.5, d13 = 13.5, d14 = 14.5, d15 = 15.5, d16 = 16.5, d17 = 17.5;
        float f0 = 0.25f, f1 = 1.25f, f2 = 2.25f, f3 = 3.25f, f4 = 4.25f, f5 = 5.25f;
        float f6 = 6.25f, f7 = 7.25f, f8 = 8.25f, f9 = 9.25f, f10 = 10.25f, f11 = 11.25f;
        float f12 = 12.25f, f13 = 13.25f, f14 = 14.25f, f15 = 15.25f, f16 = 16.25f, f17 = 17.25f;
        int[] r0 = {0}, r1 = {1}, r2 = {2}, r3 = {3};
        Digest digest = new Digest();
        for (int turn = 0; turn < 3000; turn++) {
            i0 += i1 ^ i6; i1 += i2 ^ i7; i2 += i3 ^ i8; i3 += i4 ^ i9; i4 += i5 ^ i10; i5 += i6 ^ i11;
            i6 += i7 ^ i0; i7 += i8 ^ i1; i8 += i9 ^ i2; i9 += i10 ^ i3; i10 += i11 ^ i4; i11 += i0 ^ i5;
            l0 += l1 ^ l9; l1 += l2 ^ l10; l2 += l3 ^ l11; l3 += l4 ^ l12; l4 += l5 ^ l13; l5 += l6 ^ l14;
            l6 += l7 ^ l15; l7 += l8 ^ l16; l8 += l9 ^ l17; l9 += l10 ^ l0; l10 += l11 ^ l1; l11 += l12 ^ l2;
            l12 += l13 ^ l3; l13 += l14 ^ l4; l14 += l15 ^ l5; l15 += l16 ^ l6; l16 += l17 ^ l7; l17 += l0 ^ l8;
            if (turn > 500 && turn % 3 == 0) {
                l3 = helper(l9, turn % 4) / (i2 | 1);
                d5 = d7 % 3 + (l1 >> 50);
            }
            d0 = d1 * 0.75 - d9 / 4; d1 = d2 * 0.75 - d10 / 4; d2 = d3 * 0.75 - d11 / 4;
            d3 = d4 * 0.75 - d12 / 4; d4 = d5 * 0.75 - d13 / 4; d5 = d6 * 0.75 - d14 / 4;
            d6 = d7 * 0.75 - d15 / 4; d7 = d8 * 0.75 - d16 / 4; d8 = d9 * 0.75 - d17 / 4;
            d9 = d10 * 0.75 - d0 / 4; d10 = d11 * 0.75 - d1 / 4; d11 = d12 * 0.75 - d2 / 4;
            d12 = d13 * 0.75 - d3 / 4; d13 = d14 * 0.75 - d4 / 4; d14 = d15 * 0.75 - d5 / 4;
            d15 = d16 * 0.75 - d6 / 4; d16 = d17 * 0.75 - d7 / 4; d17 = d0 * 0.75 - d8 / 4;
            if (turn > 1000 && (i0 & 4) == 0) {
                int[] oldest = r0;
                r0 = r1; r1 = r2; r2 = r3; r3 = new int[200];
                r3[0] = oldest[0] + i5;
                if (turn > 1500 && (i1 & 8) == 0) f2 = (l17 >> 56) + (float) d11;
            }
            f0 = f1 * 0.75f - f9 / 4; f1 = f2 * 0.75f - f10 / 4; f2 = f3 * 0.75f - f11 / 4;
            f3 = f4 * 0.75f - f12 / 4; f4 = f5 * 0.75f - f13 / 4; f5 = f6 * 0.75f - f14 / 4;
            f6 = f7 * 0.75f - f15 / 4; f7 = f8 * 0.75f - f16 / 4; f8 = f9 * 0.75f - f17 / 4;
            f9 = f10 * 0.75f - f0 / 4; f10 = f11 * 0.75f - f1 / 4; f11 = f12 * 0.75f - f2 / 4;
            f12 = f13 * 0.75f - f3 / 4; f13 = f14 * 0.75f - f4 / 4; f14 = f15 * 0.75f - f5 / 4;
            f15 = f16 * 0.75f - f6 / 4; f16 = f17 * 0.75f - f7 / 4; f17 = f0 * 0.75f - f8 / 4;
            if (turn % 1000 == 999) System.gc();
        }
        digest.add(i0 + i1 + i2 + i3 + i4 + i5 + i6 + i7 + i8 + i9 + i10 + i11 + r0[0] + r1[0] + r2[0] + r3[0]);
        digest.print("int");
        digest.add(l0 + l1 + l2 + l3 + l4 + l5 + l6 + l7 + l8 + l9 + l10 + l11 + l12 + l13 + l14 + l15 + l16 + l17);
        digest.print("long");
        digest.add(d0 + d1 + d2 + d3 + d4 + d5 + d6 + d7 + d8 + d9 + d10 + d11 + d12 + d13 + d14 + d15 + d16 + d17);
        digest.print("double");
        digest.add(f0 + f1 + f2 + f3 + f4 + f5 + f6 + f7 + f8 + f9 + f10 + f11 + f12 + f13 + f14 + f15 + f16 + f17);
        digest.print("float");
    }
}
