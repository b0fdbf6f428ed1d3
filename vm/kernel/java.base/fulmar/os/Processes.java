package fulmar.os;

import java.util.Arrays;

/** The environment, and child processes. In a list of strings, a zero ends each. */
public final class Processes {
    private static final String DEFAULT_PATH = ":/bin:/usr/bin";
    private static final int X_OK = 1;

    private Processes() {}

    /** A list of {@code NAME=value}. */
    public static native byte[] environment();

    /**
     * Returns the child's identifier, or {@code -errno}. An empty folder is this process's. Each standard stream
     * becomes, in order, a copy of the descriptor at its index.
     */
    private static native int spawn(byte[] program, byte[] arguments, byte[] environment, byte[] folder, int[] streams);

    /** As {@link #spawn}, of the first program of that name on this process's {@code PATH}. */
    public static int start(String name, byte[] arguments, byte[] environment, String folder, int[] streams) {
        FileStatus place = FileStatus.of(Struct.encode(folder.isEmpty() ? "." : folder + "/."));
        if (place.failure < 0 && !folder.isEmpty() || name.isEmpty()) {
            return name.isEmpty() ? Errno.ENOENT : place.failure;
        }
        String search = name.indexOf('/') >= 0 ? "" : System.getenv().getOrDefault("PATH", DEFAULT_PATH);
        int failure = Errno.ENOENT;
        for (String prefix : FileCalls.split(search, ':')) {
            String program = prefix.isEmpty() ? name : prefix + "/" + name;
            int result = checkProgram(program.startsWith("/") || folder.isEmpty() ? program : folder + "/" + program);
            if (result == 0) {
                byte[] where = Struct.encode(folder);
                result = spawn(Struct.encode(program), join(name, arguments), environment, where, streams);
                if (result != Errno.ENOEXEC) {
                    return result;
                }
                // A script without a first line that names its interpreter.
                byte[] command = join("/bin/sh", join(program, arguments));
                return spawn(Struct.encode("/bin/sh"), command, environment, where, streams);
            }
            failure = failure == Errno.EACCES ? failure : result;
        }
        return failure;
    }

    private static int checkProgram(String path) {
        byte[] bytes = Struct.encode(path);
        return FileStatus.of(bytes).is(FileStatus.FOLDER)
                ? Errno.EACCES
                : Linux.call(Linux.FACCESSAT, FileCalls.HERE, bytes, X_OK);
    }

    private static byte[] join(String first, byte[] rest) {
        byte[] head = Struct.encode(first);
        byte[] list = Arrays.copyOf(head, head.length + 1 + rest.length);
        System.arraycopy(rest, 0, list, head.length + 1, rest.length);
        return list;
    }
}
