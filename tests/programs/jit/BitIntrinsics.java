//! stats default eager: jit.traces_compiled > 0
//! ir: main has some leadingzeros
//! ir: main has some reversebits
//! ir: main has some reversebytes

/** Bit counting, reversal, rotation and unsigned arithmetic. */
public class BitIntrinsics {
    public static void main(String[] args) {
        Digest counts = new Digest(), moves = new Digest(), unsigned = new Digest();
        for (int a : Edges.INTS) for (int b : Edges.INTS) {
            counts.add(Integer.bitCount(a ^ b) + (Integer.numberOfLeadingZeros(a & b) << 8)
                + (Integer.numberOfTrailingZeros(a & b) << 16) + Integer.highestOneBit(a) + Integer.signum(b));
            moves.add(Integer.reverse(a) + Integer.reverseBytes(b) + Short.reverseBytes((short) a)
                + Character.reverseBytes((char) b) + Integer.rotateLeft(a, b) + 3 * Integer.rotateRight(a, b));
            unsigned.add(Integer.compareUnsigned(a, b) + 3 * Integer.compare(a, b));
            if (b != 0) unsigned.add(Integer.divideUnsigned(a, b) + 3 * Integer.remainderUnsigned(a, b));
            moves.add(Float.intBitsToFloat(a ^ b));
        }
        for (long a : Edges.LONGS) for (long b : Edges.LONGS) {
            counts.add(Long.bitCount(a ^ b) + (Long.numberOfLeadingZeros(a & b) << 8)
                + (Long.numberOfTrailingZeros(a & b) << 16) + Long.highestOneBit(a) + Long.signum(b));
            moves.add(Long.reverse(a) + Long.reverseBytes(b) + Long.rotateLeft(a, (int) b) + Long.rotateRight(a, 33));
            unsigned.add(Long.compareUnsigned(a, b) + 3 * Long.compare(a, b));
            if (b != 0) unsigned.add(Long.divideUnsigned(a, b) + 3 * Long.remainderUnsigned(a, b));
            moves.add(Double.longBitsToDouble(a ^ b));
        }
        counts.print("counts");
        moves.print("moves");
        unsigned.print("unsigned");
    }
}
