package sun.security.rsa;

import fulmar.security.PackedProvider;

/** Takes its services from the packed table. */
public final class SunRsaSign extends PackedProvider {
    private static final long serialVersionUID = 866040293550393045L;

    public SunRsaSign() {
        super("SunRsaSign");
    }
}
