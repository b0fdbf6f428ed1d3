// A switch on strings, which is a sparse switch on a hash, a comparison, and a second switch.
public class StringSwitch {
    static final String[] WORDS =
        "get put post head delete patch trace link copy move lock unlock search merge bind label other".split(" ");

    static int weigh(String word) {
        switch (word) {
            case "get": return 1; case "put": return 2; case "post": return 3; case "head": return 5;
            case "delete": return 7; case "patch": return 11; case "trace": return 13; case "link": return 17;
            case "copy": return 19; case "move": return 23; case "lock": return 29; case "unlock": return 31;
            case "search": return 37; case "merge": return 41; case "bind": return 43; case "label": return 47;
            default: return 0;
        }
    }

    public static void main(String[] args) {
        int sum = 0, seed = 1;
        for (int i = 0; i < 300000; i++) {
            seed = seed * 1103515245 + 12345;
            sum = sum * 3 + weigh(WORDS[(seed >>> 8) % WORDS.length]);
        }
        System.out.println(sum);
    }
}
