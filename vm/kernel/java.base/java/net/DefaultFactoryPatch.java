package java.net;

import fulmar.Unsupported;
import fulmar.classpath.JarUrls;
import fulmar.classpath.ResourceUrls;
import fulmar.link.Original;
import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(name = "java.net.URL$DefaultFactory")
final class DefaultFactoryPatch {
    @Original("createURLStreamHandler")
    private native URLStreamHandler createBuiltIn(String protocol);

    /** Libraries pass a resource's URL around as text. */
    @Substitute
    public URLStreamHandler createURLStreamHandler(String protocol) {
        URLStreamHandler handler = switch (protocol) {
            case ResourceUrls.PROTOCOL -> ResourceUrls.HANDLER;
            case "jar" -> new JarUrls();
            default -> createBuiltIn(protocol);
        };
        if (handler == null && " http https ftp mailto ".contains(" " + protocol + " ")) {
            throw Unsupported.notPacked("The protocol " + protocol, "--keep sun.net.www.protocol." + protocol + ".Handler");
        }
        return handler;
    }
}
