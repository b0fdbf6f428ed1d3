// An exception that is thrown through ten compiled frames.
public class DeepThrow {
    static int descend(int depth) {
        if (depth == 0) throw new IllegalStateException("x");
        return descend(depth - 1) + 1;
    }

    public static void main(String[] args) {
        int caught = 0;
        for (int i = 0; i < 200000; i++) try { descend(10); } catch (IllegalStateException e) { caught++; }
        System.out.println(caught);
    }
}
