package jdk.net;

import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(ExtendedSocketOptions.PlatformSocketOptions.class)
final class PlatformSocketOptionsPatch {
    @Substitute
    private static ExtendedSocketOptions.PlatformSocketOptions create() {
        return new LinuxSocketOptions();
    }
}
