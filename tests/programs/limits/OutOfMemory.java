//! vm: -Xmx2m
//! java: -Xmx8m

/** A full heap throws, in hot code too, and is usable once the program lets go. */
public class OutOfMemory {
    record Link(Link next, Object load) {}

    static Link kept;

    static void fill(String name, int size) {
        long made = 0;
        try {
            for (; ; made++) kept = new Link(kept, size < 0 ? new int[3][20] : new byte[size]);
        } catch (OutOfMemoryError e) {
            long found = 0;
            for (; kept != null; kept = kept.next()) found++;
            System.out.println(name + " " + (made == found && made > 2) + " " + e.getMessage());
        }
    }

    public static void main(String[] args) {
        fill("small objects", 24);
        fill("large arrays", 200_000);
        fill("arrays of arrays", -1);
        try {
            for (String text = "doubles"; ; ) text += text;
        } catch (OutOfMemoryError e) {
            System.out.println("strings");
        }
        System.out.println(new byte[1_000_000].length);
    }
}
