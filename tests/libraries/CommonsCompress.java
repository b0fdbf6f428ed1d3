//! jar: commons-compress.jar from libcommons-compress-java
//! jar: xz.jar from libxz-java

import java.io.*;
import org.apache.commons.compress.archivers.tar.*;
import org.apache.commons.compress.compressors.CompressorStreamFactory;

public class CommonsCompress {
    public static void main(String[] args) throws Exception {
        CompressorStreamFactory factory = new CompressorStreamFactory();
        byte[] log = "probe reads 21.5\n".repeat(20).getBytes();
        for (String format : new String[] {"gz", "bzip2", "lz4-framed"}) {
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            try (var tar = new TarArchiveOutputStream(factory.createCompressorOutputStream(format, file), "UTF-8")) {
                TarArchiveEntry entry = new TarArchiveEntry("logs/kühlraum.log");
                entry.setSize(log.length);
                tar.putArchiveEntry(entry);
                tar.write(log);
                tar.closeArchiveEntry();
            }
            InputStream in = new ByteArrayInputStream(file.toByteArray());
            System.out.print(CompressorStreamFactory.detect(in));
            try (var tar = new TarArchiveInputStream(factory.createCompressorInputStream(in), "UTF-8")) {
                System.out.println(" " + tar.getNextEntry().getName() + " " + new String(tar.readAllBytes()).hashCode());
            }
        }
    }
}
