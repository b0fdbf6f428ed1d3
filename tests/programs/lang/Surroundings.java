//! args: plain 'two words' '' -Xint --help grüße
//! vm: -Dcolour=deep=blue -Dempty
//! env: GREETING=héllo
//! stdin: first line
//! stdin: zweite Zeile €

/** Arguments, properties, the environment and standard input reach the program. */
public class Surroundings {
    public static void main(String[] args) throws java.io.IOException {
        for (String argument : args) System.out.println("[" + argument + "] " + argument.length());
        System.out.println(System.getProperty("colour") + " [" + System.getProperty("empty") + "]");
        System.out.println(System.getenv("GREETING") + " " + System.getenv("ABSENT"));
        System.out.print(new String(System.in.readAllBytes(), "UTF-8"));
        System.out.println(System.in.read());
    }
}
