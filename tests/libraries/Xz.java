//! jar: xz.jar from libxz-java

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import org.tukaani.xz.*;

public class Xz {
    public static void main(String[] args) throws Exception {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (var out = new XZOutputStream(file, new LZMA2Options(0), XZ.CHECK_SHA256)) {
            for (int i = 0; i < 1000; i++) out.write(("probe " + i % 7 + " reads " + i * i % 101 + "\n").getBytes());
        }
        byte[] read = new XZInputStream(new ByteArrayInputStream(file.toByteArray())).readAllBytes();
        System.out.println(file.size() + " " + Arrays.hashCode(file.toByteArray()) + " " + read.length + " " + Arrays.hashCode(read));
    }
}
