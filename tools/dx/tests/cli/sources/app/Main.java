package app;

import java.util.function.IntSupplier;

public class Main {
    private static int secret = 7;

    static class Helper {
        private Helper() {}

        private int peek() {
            return secret++;
        }
    }

    public static void main(String[] arguments) {
        int count = arguments.length;
        IntSupplier peek = () -> new Helper().peek() + count;
        System.out.println(Edition.name() + peek.getAsInt());
    }
}
