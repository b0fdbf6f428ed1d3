import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.spi.CharsetProvider;
import java.util.Iterator;
import java.util.List;

/** The program provides a charset, and a back end for logging that cannot be made. */
public class PluggedServices {
    private static final Charset OWN = new Charset("x-own", new String[] {"mine"}) {
        @Override public boolean contains(Charset other) { return false; }
        @Override public CharsetDecoder newDecoder() { throw new UnsupportedOperationException(); }
        @Override public CharsetEncoder newEncoder() { throw new UnsupportedOperationException(); }
    };

    public static final class Charsets extends CharsetProvider {
        @Override public Iterator<Charset> charsets() { return List.of(OWN).iterator(); }
        @Override public Charset charsetForName(String name) { return name.equals("mine") ? OWN : null; }
    }

    public static final class Loggers extends System.LoggerFinder {
        public Loggers() {
            throw new IllegalStateException("no back end");
        }

        @Override public System.Logger getLogger(String name, Module module) { return null; }
    }

    public static void main(String[] args) {
        Attempts.print(Charset.forName("mine"), Charset.isSupported("yours"), Charset.availableCharsets().get("X-OWN"));
        Attempts.print(Charset.availableCharsets().keySet().hashCode());
        System.Logger logger = System.getLogger("board");
        Attempts.print(logger.getName(), logger.isLoggable(System.Logger.Level.INFO), logger.isLoggable(System.Logger.Level.DEBUG));
        logger.log(System.Logger.Level.DEBUG, "{0}", "unseen");
    }
}
