//! pack: --without 'Without$Extra*' --without 'Without#rare(int)' --without java.xml --without java.util.BitSet
//! pack: --without 'resource:{manual/**,Words_fr.properties}' --without 'resource:META-INF/services/*.Runnable'
//! stdout: instance: java.lang.NoClassDefFoundError: Without$Extra was left out by --without Without$Extra*
//! stdout: again: java.lang.NoClassDefFoundError: Without$Extra was left out by --without Without$Extra*
//! stdout: field: java.lang.NoClassDefFoundError: Without$Extra was left out by --without Without$Extra*
//! stdout: subclass: java.lang.NoClassDefFoundError: Without$Extra was left out by --without Without$Extra*
//! stdout: subclass again: java.lang.NoClassDefFoundError: Without$Extra was left out by --without Without$Extra*
//! stdout: by name: java.lang.NoClassDefFoundError: Without$ExtraUnnamed was left out by --without Without$Extra*
//! stdout: constants: java.lang.NoClassDefFoundError: Without$ExtraKind was left out by --without Without$Extra*
//! stdout: no such class: java.lang.ClassNotFoundException: Without$ExtraAbsent
//! stdout: mentions: false Extra 2
//! stdout: method: java.lang.LinkageError: Without.rare was left out by --without Without#rare(int)
//! stdout: overload: text
//! stdout: library: java.lang.NoClassDefFoundError: java.util.BitSet was left out by --without java.util.BitSet
//! stdout: module: java.lang.NoClassDefFoundError: javax.xml.namespace.QName was left out by --without java.xml
//! stdout: stream: java.lang.Error: The resource manual/start.txt was left out by --without resource:{manual/**,Words_fr.properties}
//! stdout: URL: java.lang.Error: The resource manual/start.txt was left out by --without resource:{manual/**,Words_fr.properties}
//! stdout: bundle: java.lang.Error: The resource Words_fr.properties was left out by --without resource:{manual/**,Words_fr.properties}
//! stdout: service: java.lang.Error: The resource META-INF/services/java.lang.Runnable was left out by --without resource:META-INF/services/*.Runnable
//! stdout: no such resource: null
//! stdout: kept: 5

import java.util.Locale;
import java.util.ResourceBundle;
import java.util.ServiceLoader;
import java.util.concurrent.Callable;

/** Each way to use what {@code --without} left out is an error that names the pattern. Mentioning it is none. */
public class Without {
    static class Extra {
        static int count = 7;
    }

    static class ExtraUnnamed {}

    enum ExtraKind { ONE }

    static class Heir extends Extra {}

    public static class Chore implements Runnable {
        @Override
        public void run() {}
    }

    static int rare(int number) {
        return number;
    }

    static String rare(String text) {
        return text;
    }

    static Class<?> extra(String suffix) throws ClassNotFoundException {
        return Class.forName("Without$Extra" + suffix);
    }

    static void show(String label, Callable<?> action) {
        Object outcome;
        try {
            outcome = action.call();
        } catch (Exception | Error thrown) {
            outcome = thrown;
        }
        System.out.println(label + ": " + outcome);
    }

    public static void main(String[] args) {
        Object any = args;
        show("instance", Extra::new);
        show("again", Extra::new);
        show("field", () -> Extra.count);
        show("subclass", Heir::new);
        show("subclass again", Heir::new);
        show("by name", () -> extra("Unnamed"));
        show("constants", () -> ExtraKind.class.getEnumConstants());
        show("no such class", () -> extra("Absent"));
        show("mentions", () -> (any instanceof Extra) + " " + Extra.class.getSimpleName() + " " + new Extra[2].length);
        show("method", () -> rare(1));
        show("overload", () -> rare("text"));
        show("library", () -> new java.util.BitSet());
        show("module", () -> new javax.xml.namespace.QName("name"));
        show("stream", () -> Without.class.getResourceAsStream("manual/start.txt"));
        show("URL", () -> Without.class.getResource("manual/start.txt").openStream());
        show("bundle", () -> ResourceBundle.getBundle("Words", Locale.FRENCH).getString("word"));
        show("service", () -> ServiceLoader.load(Runnable.class).findFirst());
        show("no such resource", () -> Without.class.getResourceAsStream("manual/absent.txt"));
        show("kept", () -> Without.class.getResourceAsStream("kept.txt").readAllBytes().length);
    }
}
