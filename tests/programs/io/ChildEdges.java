//! shell: exec "$@" 7</dev/null

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Children with odd names, folders and environments, and processes that are not children. */
public class ChildEdges {
    public static void main(String[] args) throws Exception {
        Attempts.print(run(new ProcessBuilder("sh", "-c", "ls /proc/$$/fd")));
        ProcessBuilder bare = new ProcessBuilder("env");
        bare.environment().clear();
        Attempts.print(run(bare));
        bare.environment().put("EMPTY", "");
        Attempts.print(run(bare), run(new ProcessBuilder("printf", "[%s]", "", "\ud83d", "a\nb")));

        Files.createFile(Path.of("file"));
        for (String name : List.of("", ".", "/", "file/x", "x".repeat(300), "a\0")) {
            Attempts.show("program", () -> run(new ProcessBuilder(name)));
            Attempts.show("folder", () -> run(new ProcessBuilder("true").directory(new File(name))));
        }
        Attempts.show("no input", () -> run(new ProcessBuilder("cat").redirectInput(new File("none"))));

        Process shell = new ProcessBuilder("sh", "-c", "sleep 900 & echo $!; wait").start();
        ProcessHandle sleeper = ProcessHandle.of(Long.parseLong(shell.inputReader().readLine())).orElseThrow();
        Attempts.print(ProcessHandle.current().descendants().count(), sleeper.parent().get().equals(shell.toHandle()));
        Attempts.print(ProcessHandle.allProcesses().anyMatch(sleeper::equals), sleeper.info().totalCpuDuration().isPresent());
        Attempts.print(sleeper.destroyForcibly(), sleeper.onExit().get().isAlive(), shell.waitFor());
        Attempts.print(sleeper.destroy(), sleeper.parent(), sleeper.info(), sleeper.children().count());
        for (long number : new long[] {0, -1, Integer.MAX_VALUE}) Attempts.print(ProcessHandle.of(number));
    }

    static String run(ProcessBuilder builder) throws Exception {
        Process child = builder.start();
        return new String(child.getInputStream().readAllBytes()) + child.waitFor();
    }
}
