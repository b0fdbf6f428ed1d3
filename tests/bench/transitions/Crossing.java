//! vm: -Xjitexclude:Crossing.next
// Each turn of a compiled loop calls a method that is interpreted.
public class Crossing {
    static final int TURNS = 100_000;

    static int next(int x) { return x + 3; }

    static int run(int turns) {
        int x = 0;
        for (int i = 0; i < turns; i++) x = next(x);
        return x;
    }

    public static void main(String[] args) {
        run(TURNS);
        System.out.println(TURNS);
        System.out.println(run(TURNS));
    }
}
