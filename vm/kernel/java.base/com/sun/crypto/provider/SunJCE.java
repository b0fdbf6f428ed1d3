package com.sun.crypto.provider;

import fulmar.security.PackedProvider;
import java.security.SecureRandom;

/** The ciphers name their own provider's class. */
public final class SunJCE extends PackedProvider {
    private static final long serialVersionUID = 6812507587804302833L;
    private static final SunJCE INSTANCE = new SunJCE();

    public SunJCE() {
        super("SunJCE");
    }

    public static SunJCE getInstance() {
        return INSTANCE;
    }

    static SecureRandom getRandom() {
        return sun.security.jca.JCAUtil.getSecureRandom();
    }
}
