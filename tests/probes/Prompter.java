import java.io.Console;

/** Asks for a password and a name on its terminal. */
public class Prompter {
    public static void main(String[] args) {
        Console console = System.console();
        char[] password = console.readPassword("password:");
        console.printf("%s has %d%n", console.readLine("name:"), password.length);
    }
}
