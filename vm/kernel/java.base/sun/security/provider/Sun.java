package sun.security.provider;

import fulmar.security.PackedProvider;

/** Takes its services from the packed table. */
public final class Sun extends PackedProvider {
    private static final long serialVersionUID = 6440182097568097204L;

    public Sun() {
        super("SUN");
    }
}
