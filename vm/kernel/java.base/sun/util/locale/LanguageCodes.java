package sun.util.locale;

import fulmar.SystemProperties;

/** Only the three languages whose codes have changed need this. */
final class LanguageCodes {
    static final boolean OLD_ISO_CODES = "true".equalsIgnoreCase(SystemProperties.option("java.locale.useOldISOCodes"));

    private LanguageCodes() {}
}
