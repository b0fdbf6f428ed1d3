//! vm: -Djava.lang.Integer.IntegerCache.high=300

/** The packer boxes numbers as if this option were absent. */
public class RareOptions {
    static class Boxes {
        static final Integer[] KEPT = {100, 200, 400};
    }

    public static void main(String[] args) {
        Attempts.print(Boxes.KEPT[0] == (Integer) 100, Boxes.KEPT[1] == (Integer) 200, Boxes.KEPT[2] == (Integer) 400);
    }
}
