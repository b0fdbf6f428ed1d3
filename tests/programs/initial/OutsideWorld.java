//! vm: -Dgiven=option
//! env: GIVEN=environment
//! shell: "$@" first && "$@" second

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/** An initialiser that asks about the process, the time or chance gets this run's answer. */
public class OutsideWorld {
    static class Option { static final String VALUE = System.getProperty("given"); }
    static class Property { static final int VALUE = Integer.getInteger("set.by.main", 0); }
    static class Environment { static final String VALUE = System.getenv("GIVEN"); }
    static class Nanos { static final long VALUE = System.nanoTime(); }
    static class Millis { static final long VALUE = System.currentTimeMillis(); }
    static class ThreadName { static final String VALUE = Thread.currentThread().getName(); }
    static class Caller { static final String VALUE = new Throwable().getStackTrace()[1].getMethodName(); }
    static class UpperCase { static final String VALUE = "title".toUpperCase(); }
    static class Marker { static final boolean VALUE = new java.io.File("first").exists(); }

    static class Unseeded { static final Random VALUE = new Random(); }
    static class Shared { static final double VALUE = Math.random(); }
    static class PerThread { static final long VALUE = ThreadLocalRandom.current().nextLong(); }
    static class Secure { static final SecureRandom VALUE = new SecureRandom(); }
    static class Unique { static final UUID VALUE = UUID.randomUUID(); }
    static class Seeded { static final long VALUE = new Random(42).nextLong(); }

    enum Color { RED, GREEN }

    static class Hashed {
        static final Object KEY = new Object();
        static final int HASH = KEY.hashCode();
        static final Map<Object, String> NAMES = new HashMap<>(Map.of(Color.RED, "red", Color.class, "color"));
    }

    public static void main(String[] args) throws IOException {
        System.setProperty("set.by.main", Integer.toString(args[0].length()));
        Thread.currentThread().setName(args[0]);
        System.setProperty("user.language", "fr");
        Attempts.print(Locale.getDefault().getLanguage());
        Locale.setDefault(new Locale("tr"));
        long nanos = System.nanoTime();
        long millis = System.currentTimeMillis();
        Attempts.print(Option.VALUE, Property.VALUE, Environment.VALUE, Nanos.VALUE - nanos >= 0, Millis.VALUE >= millis);
        Attempts.print(ThreadName.VALUE, Caller.VALUE, (int) UpperCase.VALUE.charAt(1), Marker.VALUE, Seeded.VALUE);
        Attempts.print(Hashed.HASH == Hashed.KEY.hashCode(), Hashed.NAMES.get(Color.RED), Hashed.NAMES.get(Color.class));

        List<String> drawn = List.of("" + Unseeded.VALUE.nextLong(), "" + Shared.VALUE, "" + PerThread.VALUE,
                "" + Secure.VALUE.nextLong(), "" + Unique.VALUE);
        Files.write(Path.of(args[0]), drawn);
        Attempts.print("drawn in the first run too", Files.readAllLines(Path.of("first")).stream().filter(drawn::contains).count());
    }
}
