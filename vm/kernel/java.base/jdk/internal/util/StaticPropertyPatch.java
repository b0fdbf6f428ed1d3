package jdk.internal.util;

import fulmar.SystemProperties;
import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(value = StaticProperty.class, replacesInitializer = true)
final class StaticPropertyPatch {
    @Alias private static String JAVA_HOME = SystemProperties.initial("java.home");
    @Alias private static String USER_DIR = SystemProperties.initial("user.dir");
    @Alias private static String JAVA_IO_TMPDIR = SystemProperties.initial("java.io.tmpdir");
    @Alias private static String NATIVE_ENCODING = "UTF-8";
    @Alias private static String JDK_SERIAL_FILTER = SystemProperties.initial("jdk.serialFilter");
    @Alias private static String JDK_SERIAL_FILTER_FACTORY = SystemProperties.initial("jdk.serialFilterFactory");

    @Substitute
    public static String userHome() {
        return SystemProperties.initial("user.home");
    }

    @Substitute
    public static String userName() {
        return SystemProperties.initial("user.name");
    }
}
