//! open-files: 64

import java.io.FileInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** With no descriptors left, opening a file throws, and threads, collections and the compiler go on. */
public class Descriptors {
    public static void main(String[] args) throws Exception {
        // `java` needs a descriptor to load a class.
        Class.forName("Mappings");
        Class.forName("HotCode");
        List<FileInputStream> files = new ArrayList<>();
        try {
            while (true) files.add(new FileInputStream("/dev/null"));
        } catch (IOException e) {
            System.out.println(e + " " + (files.size() > 40));
        }
        Mappings.exercise();
        for (FileInputStream file : files) file.close();
        try (FileInputStream file = new FileInputStream("/dev/null")) {
            System.out.println(file.read());
        }
    }
}
