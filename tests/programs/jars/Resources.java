import java.io.*;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.function.Supplier;

/** Resources, bundles and services, and classes that only they name. */
public class Resources {
    public interface Codec {}

    public static class Plain implements Codec {}

    public static class Faulty implements Codec {
        public Faulty() {
            throw new IllegalStateException("no device");
        }
    }

    public static class Plugin implements Supplier<String> {
        public String get() {
            return "from a plugin";
        }
    }

    public static class Numbers extends ListResourceBundle {
        protected Object[][] getContents() {
            return new Object[][] {{"answer", 42}};
        }
    }

    static String text(InputStream stream) throws IOException {
        try (stream) {
            return new String(stream.readAllBytes(), StandardCharsets.UTF_8).strip();
        }
    }

    public static void main(String[] args) throws Exception {
        URL url = Resources.class.getResource("texts/menu du café.txt");
        System.out.println(text(url.openStream()) + " " + url.openConnection().getContentLength());
        System.out.println(text(new URL(url, "labels_fr.properties").openStream()));
        System.out.println(text(new URL(url.toString()).openStream()) + " " + text(url.toURI().toURL().openStream()));
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        System.out.println(loader.getResource("/texts/labels.properties") + " " + loader.getResourceAsStream("absent"));
        System.out.println(Collections.list(loader.getResources("texts/labels.properties")).size());

        ResourceBundle labels = ResourceBundle.getBundle("texts.labels", Locale.CANADA_FRENCH);
        System.out.println(labels.getLocale() + " " + labels.getString("open") + " " + new TreeSet<>(labels.keySet()));
        System.out.println(((Supplier<?>) Class.forName(labels.getString("plugin")).getConstructor().newInstance()).get());
        System.out.println(ResourceBundle.getBundle("Resources$Numbers").getObject("answer"));
        try {
            ResourceBundle.getBundle("texts.absent", Locale.ROOT);
        } catch (MissingResourceException expected) {
            System.out.println(expected.getMessage());
        }

        Iterator<Codec> codecs = ServiceLoader.load(Codec.class).iterator();
        for (int attempt = 0; attempt < 3; attempt++) {
            try {
                System.out.println(codecs.next().getClass());
            } catch (ServiceConfigurationError expected) {
                System.out.println(expected.getMessage() + ", " + expected.getCause());
            }
        }
    }
}
