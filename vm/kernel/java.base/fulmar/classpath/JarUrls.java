package fulmar.classpath;

import java.io.IOException;
import java.net.URL;
import java.net.URLConnection;
import sun.net.www.protocol.jar.Handler;

/** Opens {@code jar:} URLs. Those of packed jars need neither a copy of the jar nor the library's code for it. */
public final class JarUrls extends Handler {
    @Override
    protected URLConnection openConnection(URL url) throws IOException {
        URLConnection packed = Overlay.mounted == null ? null : Overlay.mounted.connect(url);
        return packed == null ? super.openConnection(url) : packed;
    }
}
