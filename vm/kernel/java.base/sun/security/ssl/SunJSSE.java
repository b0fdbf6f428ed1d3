package sun.security.ssl;

import fulmar.security.PackedProvider;

/** Takes its services from the packed table. */
public final class SunJSSE extends PackedProvider {
    private static final long serialVersionUID = 3231825739635378733L;

    public SunJSSE() {
        super("SunJSSE");
    }
}
