// Each turn of a compiled loop calls a native that may allocate.
public class OtherNative {
    static final int TURNS = 100_000;

    static int run(int turns) {
        Class<?> type = Integer.class;
        int found = 0;
        for (int i = 0; i < turns; i++) if (type.getSuperclass() == Number.class) found++;
        return found;
    }

    public static void main(String[] args) {
        run(TURNS);
        System.out.println(TURNS);
        System.out.println(run(TURNS));
    }
}
