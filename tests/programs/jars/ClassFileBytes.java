//! jar: apiguardian-api.jar from libapiguardian-java

import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarInputStream;
import org.apiguardian.api.API;

/** A program that reads class files has them, even those of classes that it never uses. */
public class ClassFileBytes {
    static class Unused {}

    static int digest(InputStream stream) throws Exception {
        return Arrays.hashCode(stream.readAllBytes());
    }

    public static void main(String[] args) throws Exception {
        ClassLoader loader = ClassLoader.getSystemClassLoader();
        for (String name : new String[] {"ClassFileBytes", "ClassFileBytes$Unused", "org/apiguardian/api/API$Status"}) {
            URL url = loader.getResource(name + ".class");
            Attempts.print(name, url.openConnection().getContentLength(), url.openConnection().getContentType());
            Attempts.print(digest(url.openStream()), digest(loader.getResourceAsStream(name + ".class")));
        }
        for (String name : new String[] {"Absent", "java/lang/Object", "java/util/Timer", "java/util/Absent", "java.lang.Object"}) {
            Attempts.print(name, loader.getResource(name + ".class") != null, loader.getResourceAsStream(name + ".class") != null,
                    loader.getParent().getResources(name + ".class").hasMoreElements());
        }
        Attempts.print(loader.getParent().getResource("ClassFileBytes.class"), String.class.getResource("String.class") != null);

        Path folder = Path.of(ClassFileBytes.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        Attempts.print(digest(Files.newInputStream(folder.resolve("ClassFileBytes.class"))));

        Map<String, Integer> digests = new TreeMap<>();
        try (JarInputStream jar = new JarInputStream(API.class.getProtectionDomain().getCodeSource().getLocation().openStream())) {
            Attempts.print(jar.getManifest().getMainAttributes().getValue("Manifest-Version"));
            for (JarEntry entry; (entry = jar.getNextJarEntry()) != null;) {
                if (!entry.isDirectory()) {
                    digests.put(entry.getName(), digest(jar));
                }
            }
        }
        System.out.println(digests);
    }
}
