package fulmar;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import sun.net.www.ParseUtil;

/** Opens {@code resource:/NAME}. Later resources of one name are told apart by a query: {@code resource:/NAME?1}. */
public final class ResourceUrls extends URLStreamHandler {
    public static final String PROTOCOL = "resource";
    public static final URLStreamHandler HANDLER = new ResourceUrls();

    private ResourceUrls() {}

    /** Null if there is no such resource. */
    public static URL of(String name, int index) {
        if (Vm.resource(name, index) < 0) {
            return null;
        }
        String file = "/" + ParseUtil.encodePath(name, false) + (index == 0 ? "" : "?" + index);
        try {
            return new URL(PROTOCOL, "", -1, file, HANDLER);
        } catch (MalformedURLException impossible) {
            throw new InternalError(impossible);
        }
    }

    @Override
    protected URLConnection openConnection(URL url) {
        return new Connection(url);
    }

    /** There is no host to look up. */
    @Override
    protected InetAddress getHostAddress(URL url) {
        return null;
    }

    private static final class Connection extends URLConnection {
        private final String name;
        private final int index;

        Connection(URL url) {
            super(url);
            index = indexIn(url.getQuery());
            String path = index == 0 ? url.getFile() : url.getPath();
            name = ParseUtil.decode(path.substring(path.startsWith("/") ? 1 : 0));
        }

        /** As in a jar, any other query is a part of the name. */
        private static int indexIn(String query) {
            try {
                return query == null ? 0 : Math.max(Integer.parseInt(query), 0);
            } catch (NumberFormatException notIndex) {
                return 0;
            }
        }

        @Override
        public void connect() throws IOException {
            if (getContentLengthLong() < 0) {
                throw new FileNotFoundException(url.toString());
            }
            connected = true;
        }

        @Override
        public long getContentLengthLong() {
            return Resources.size(Vm.resource(name, index));
        }

        /** By the first bytes and then by the name, as for a jar's entry. */
        @Override
        public String getContentType() {
            String type;
            try {
                type = guessContentTypeFromStream(getInputStream());
            } catch (IOException missing) {
                type = null;
            }
            type = type == null ? guessContentTypeFromName(name) : type;
            return type == null ? "content/unknown" : type;
        }

        @Override
        public InputStream getInputStream() throws IOException {
            connect();
            return Resources.open(name, index);
        }
    }
}
