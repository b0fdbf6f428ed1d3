/** The smallest program: what Fulmar costs before any of your code runs. */
public class Hello {
    public static void main(String[] args) {
        System.out.println("Hello, world");
    }
}
