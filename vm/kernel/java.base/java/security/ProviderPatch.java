package java.security;

import fulmar.link.Alias;
import fulmar.link.Original;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.security.PackedProvider;

@Patch(Provider.class)
public final class ProviderPatch {
    @Alias private String versionStr;

    private ProviderPatch() {}

    @Alias
    private native void putId();

    @Original("checkInitialized")
    private native void checkConstructed();

    /** Whatever reads or changes a provider's entries starts here. */
    @Substitute
    private void checkInitialized() {
        checkConstructed();
        if ((Object) this instanceof PackedProvider packed) {
            packed.complete();
        }
    }

    /** The constructor that takes the version as text would link regular expressions to parse it. */
    public void setVersion(String version) {
        versionStr = version;
        putId();
    }
}
