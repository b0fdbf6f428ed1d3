package java.util.logging;

import fulmar.Resources;
import fulmar.link.Original;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.io.FileNotFoundException;
import java.io.IOException;

@Patch(LogManager.class)
final class LogManagerPatch {
    @Substitute
    public void readConfiguration() throws IOException {
        if (System.getProperty("java.util.logging.config.class") != null
                || System.getProperty("java.util.logging.config.file") != null) {
            readNamedConfiguration();
        } else {
            ((LogManager) (Object) this).readConfiguration(Resources.open("java.home/conf/logging.properties"));
        }
    }

    @Original("readConfiguration")
    private native void readNamedConfiguration() throws IOException;

    @Substitute
    String getConfigurationFileName() throws IOException {
        String name = System.getProperty("java.util.logging.config.file");
        if (name == null) {
            throw new FileNotFoundException("java.util.logging.config.file is not set");
        }
        return name;
    }
}
