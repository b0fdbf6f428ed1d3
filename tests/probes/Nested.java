import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.ServiceLoader;

/** Finds resources and a service in its own folder and in a jar, to which {@code Plugin} is moved. */
public class Nested {
    public static class Plugin implements Runnable {
        @Override
        public void run() {
            System.out.println("the plug-in runs");
        }
    }

    public static void main(String[] args) throws IOException {
        for (URL url : Collections.list(Nested.class.getClassLoader().getResources("greeting.txt"))) {
            try (InputStream stream = url.openStream()) {
                System.out.println(new String(stream.readAllBytes(), StandardCharsets.UTF_8));
            }
        }
        ServiceLoader.load(Runnable.class).forEach(Runnable::run);
    }
}
