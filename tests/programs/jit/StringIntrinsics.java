//! stats default eager: jit.traces_compiled > 0
//! ir: main has some call.i

/** The hot methods of String, on both codings and on lengths around a machine word. */
public class StringIntrinsics {
    public static void main(String[] args) {
        String[] strings = new String[28];
        for (int i = 0; i < strings.length; i++) {
            String stem = "abcdefghijklmnopq".substring(0, new int[] {0, 2, 3, 7, 8, 15, 16}[i % 7]);
            strings[i] = stem + new String[] {"", "z", "\u00e9", "\u0161"}[i / 7];
        }
        Digest digest = new Digest();
        for (String a : strings) for (String b : strings) {
            digest.add(a.equals(new String(b.toCharArray())));
            digest.add(a.compareTo(b));
            digest.add(a.indexOf(b) + 31 * a.indexOf('\u00e9') + 961 * b.indexOf('\u0161', 3) + b.indexOf('a', -1));
            digest.add(a.startsWith(b));
            digest.add(a.concat(b));
        }
        digest.print("pairs");
        for (String string : strings) for (int i = -1; i <= string.length(); i++) {
            try {
                digest.add(string.charAt(i));
            } catch (StringIndexOutOfBoundsException e) {
                digest.add(e.getMessage());
            }
        }
        digest.print("charAt");
        StringBuilder builder = new StringBuilder();
        for (int i = 0; i < 2000; i++) {
            builder.append((char) (i < 1900 ? 'a' + i % 26 : 0x400 + i % 26));
            if (i % 50 == 49) {
                digest.add(builder.append(-i).toString());
                builder.setLength(3);
            }
        }
        digest.print("builder");
    }
}
