package java.io;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Descriptors;
import fulmar.os.Linux;

@Patch(Console.class)
final class ConsolePatch {
    private static final int TCGETS = 0x5401;
    private static final int TCSETS = 0x5402;
    private static final int TERMIOS_SIZE = 64;
    private static final int LOCAL_MODES = 12;
    private static final int ECHO = 0x8;

    private static boolean isTerminal(int descriptor) {
        return Linux.call(Linux.IOCTL, descriptor, TCGETS, new byte[TERMIOS_SIZE]) == 0;
    }

    @Substitute(optional = true)
    private static boolean istty() {
        return isTerminal(0) && isTerminal(1);
    }

    @Substitute(optional = true)
    private static int ttyStatus() {
        return (isTerminal(0) ? 1 : 0) | (isTerminal(1) ? 2 : 0) | (isTerminal(2) ? 4 : 0);
    }

    @Substitute
    private static String encoding() {
        return null;
    }

    @Substitute
    private static boolean echo(boolean echoes) throws IOException {
        byte[] settings = new byte[TERMIOS_SIZE];
        Descriptors.check(Linux.call(Linux.IOCTL, 0, TCGETS, settings));
        int modes = settings[LOCAL_MODES];
        settings[LOCAL_MODES] = (byte) (echoes ? modes | ECHO : modes & ~ECHO);
        Descriptors.check(Linux.call(Linux.IOCTL, 0, TCSETS, settings));
        return (modes & ECHO) != 0;
    }
}
