/** Prints the properties a, b and c, and its arguments. */
public class Echo {
    public static void main(String[] args) {
        for (String key : new String[] {"a", "b", "c"}) System.out.print(System.getProperty(key) + ", ");
        System.out.println(String.join(" ", args));
    }
}
