//! jar: rhino.jar from librhino-java
//! status: 3

import java.io.*;

/** Rhino's own shell, interpreting a script file that also calls Java by reflection. */
public class RhinoShell {
    public static void main(String[] args) throws IOException {
        try (InputStream script = RhinoShell.class.getResourceAsStream("script.js");
                OutputStream file = new FileOutputStream("script.js")) {
            script.transferTo(file);
        }
        org.mozilla.javascript.tools.shell.Main.main(new String[] {"-opt", "-1", "-version", "200", "script.js", "7"});
    }
}
