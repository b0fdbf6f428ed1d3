package java.lang;

import fulmar.link.Alias;
import fulmar.link.Patch;

@Patch(VersionProps.class)
public final class VersionPropsPatch {
    @Alias public static String java_version_date;
    @Alias public static String java_runtime_version;

    private VersionPropsPatch() {}
}
