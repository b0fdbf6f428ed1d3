/** Literals, interning, and concatenation of each type. */
public class Strings {
    static final String FOLDED = "con" + "stant" + 1;

    public static void main(String[] args) {
        Object nothing = null, mute = new Object() { @Override public String toString() { return null; } };
        byte b = -1;
        short s = 2;
        char c = '\u20ac';
        long j = Long.MIN_VALUE;
        float f = 0.1f;
        double d = 1e21;
        boolean z = args.length == 0;
        System.out.println("" + b + s + c + j + f + d + z + nothing + mute + (b + s) + 'x' + (char) (c + 1));
        // The first two are the tags of a concatenation's recipe.
        String odd = "\u0001" + s + "\u0002\0\u00ff\ud83d\ude00\ud800";
        for (char unit : odd.toCharArray()) System.out.print(Integer.toHexString(unit) + " ");
        System.out.println(odd.hashCode() + " " + odd.codePointCount(0, odd.length()));
        System.out.println("gr\u00fc\u00dfe \ud83d\ude00");
        String built = "constant" + (s - 1), empty = "";
        System.out.println((FOLDED == "constant1") + " " + (built == FOLDED) + " " + (built.intern() == FOLDED));
        String fresh = "only" + j;
        System.gc();
        System.out.println((fresh.intern() == fresh) + " " + (built + empty == built));
        System.out.println("\u00e9".equals("" + (char) 0xe9));
        System.out.print("""
            a text block,\tindented
              and joined \
            here
            """);
        String text = "";
        Digest digest = new Digest();
        for (int i = 0; i < 600; i++) digest.add(text = i % 10 == 0 ? "" : text + i + (char) ('a' + i));
        digest.print("hot");
    }
}
