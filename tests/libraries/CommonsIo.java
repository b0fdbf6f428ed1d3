//! jar: commons-io.jar from libcommons-io-java

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.input.ReversedLinesFileReader;

public class CommonsIo {
    public static void main(String[] args) throws Exception {
        FileUtils.writeLines(new File("logs/today/probe.log"), "UTF-8", List.of("4.5 °C", "5.25 °C"));
        File copy = new File("copy");
        FileUtils.copyDirectory(new File("logs"), copy);
        for (File file : FileUtils.listFiles(copy, new String[] {"log"}, true)) {
            try (var reader = new ReversedLinesFileReader(file, UTF_8)) {
                System.out.println(file + " " + reader.readLine() + " " + FileUtils.checksumCRC32(file));
            }
        }
        System.out.println(FileUtils.sizeOfDirectory(copy));
        FileUtils.deleteDirectory(copy);
        System.out.println(copy.exists());
    }
}
