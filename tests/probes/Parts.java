import java.io.IOException;

/** Uses the part of its packed file that its argument names. */
public class Parts {
    public static void main(String[] args) throws IOException {
        System.out.println("started");
        if (args[0].equals("resource")) {
            System.out.println(new String(Parts.class.getResourceAsStream("note.txt").readAllBytes()));
        } else if (args[0].equals("lines")) {
            System.out.println(new Throwable().getStackTrace()[0].getLineNumber());
        }
    }
}
