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

    /** As {@link #spawn}, of the first program of that name on this process's {@code PATH}. The folder may be null. */
    public static int start(String name, byte[] arguments, byte[] environment, String folder, int[] streams) {
        if (name.isEmpty() || "".equals(folder)) {
            return Errno.ENOENT;
        }
        int unusable = folder == null ? 0 : FileStatus.of(Struct.encode(folder + "/.")).failure;
        if (unusable < 0) {
            return unusable;
        }
        byte[] where = Struct.encode(folder == null ? "" : folder);
        String search = name.indexOf('/') >= 0 ? "" : System.getenv().getOrDefault("PATH", DEFAULT_PATH);
        int failure = Errno.ENOENT;
        for (String prefix : FileCalls.split(search, ':')) {
            String program = prefix.isEmpty() ? name : prefix + "/" + name;
            int result = checkProgram(program.startsWith("/") || folder == null ? program : folder + "/" + program);
            if (result == 0) {
                result = spawn(Struct.encode(program), join(name, arguments), environment, where, streams);
                if (result == Errno.ENOEXEC) {
                    // A script without a first line that names its interpreter.
                    byte[] command = join("/bin/sh", join(program, arguments));
                    return spawn(Struct.encode("/bin/sh"), command, environment, where, streams);
                }
                // A program whose interpreter is missing does not end the search.
                if (result != Errno.ENOENT) {
                    return result;
                }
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
