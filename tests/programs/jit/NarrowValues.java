//! stats default eager: jit.traces_compiled > 0

/** A store truncates and a load extends, also when the load is forwarded from the store. */
public class NarrowValues {
    boolean flag;
    byte octet;
    char character;
    short half;
    float single;
    long wide;
    static byte sharedOctet;
    static char sharedCharacter;
    static short sharedHalf;

    public static void main(String[] args) {
        NarrowValues fields = new NarrowValues();
        boolean[] flags = new boolean[5];
        byte[] octets = new byte[5];
        char[] characters = new char[5];
        short[] halves = new short[5];
        Digest digest = new Digest();
        for (int round = 0; round < 30; round++) for (int value : Edges.INTS) {
            fields.flag ^= value > 0;
            fields.octet += value;
            fields.character -= value;
            fields.half *= value | 1;
            fields.half++;
            fields.single = value;
            fields.wide += fields.octet + fields.character + fields.half + (fields.flag ? 1 : 0);
            sharedOctet >>>= 1;
            sharedOctet += value;
            sharedCharacter += sharedOctet;
            sharedHalf -= sharedCharacter;
            digest.add(fields.wide + sharedOctet + sharedCharacter + sharedHalf + fields.single);
        }
        digest.print("fields");
        for (int round = 0; round < 30; round++) for (int value : Edges.INTS) {
            int i = (value >>> 1) % 4;
            flags[i] = !flags[i + 1];
            octets[i] = (byte) value;
            characters[i] = (char) (value >> 3);
            halves[i] = (short) (value + round);
            digest.add(octets[i] + 3 * (octets[i] & 0xff) + 5 * characters[i] + 7 * halves[i] + (short) characters[i]);
            digest.add(octets[i + 1] + characters[i + 1] + (halves[i + 1] & 0xffff) + (flags[i] ? 1 : 0));
        }
        digest.print("arrays");
    }
}
