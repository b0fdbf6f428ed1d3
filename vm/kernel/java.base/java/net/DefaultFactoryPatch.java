package java.net;

import fulmar.ResourceUrls;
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
        return protocol.equals(ResourceUrls.PROTOCOL) ? ResourceUrls.HANDLER : createBuiltIn(protocol);
    }
}
