//! env: GREETING=grüß=dich
//! env: LC_ALL=C.UTF-8

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The environment, and child processes with their streams, statuses and handles. */
public class Children {
    public static void main(String[] args) throws Exception {
        Attempts.print(System.getenv("GREETING"), System.getenv("UNSET"));
        new File("földer").mkdir();
        ProcessBuilder echo = shell("echo $GREETING $MORE $1 ${PWD##*/}; echo error >&2; exit 200", "日本 x");
        Attempts.print(finish(echo.start()));
        echo.environment().put("MORE", "é");
        Attempts.print(finish(echo.directory(new File("földer")).redirectErrorStream(true).start()));
        Attempts.print(shell("echo inherited").inheritIO().start().waitFor());
        shell("echo one").redirectOutput(new File("log")).start().waitFor();
        shell("echo two").redirectOutput(Redirect.appendTo(new File("log"))).start().waitFor();
        List<ProcessBuilder> line = List.of(shell("cat").redirectInput(new File("log")), shell("tr a-z A-Z"));
        List<Process> stages = ProcessBuilder.startPipeline(line);
        Attempts.print(finish(stages.get(1)), stages.get(0).waitFor());
        try (FileInputStream open = new FileInputStream("log")) {
            Attempts.print(open.available(), finish(shell("ls -l /proc/self/fd/ | grep -c /log").start()));
        }
        failures();
        handles();
    }

    static ProcessBuilder shell(String script, String... arguments) {
        ProcessBuilder builder = new ProcessBuilder("sh", "-c", script, "sh");
        builder.command().addAll(List.of(arguments));
        return builder;
    }

    static List<Object> finish(Process child) throws Exception {
        String output = new String(child.getInputStream().readAllBytes());
        return List.of(output, new String(child.getErrorStream().readAllBytes()), child.waitFor());
    }

    static void failures() throws IOException {
        Attempts.show("missing", () -> new ProcessBuilder("no such program").start());
        Attempts.show("not a program", () -> new ProcessBuilder("./log").start());
        Attempts.show("folder", () -> shell("true").directory(new File("none")).start());
        Files.writeString(Path.of("földer/script"), "#!/bin/sh\nexit 4\n").toFile().setExecutable(true);
        Attempts.show("relative", () -> new ProcessBuilder("./script").directory(new File("földer")).start().waitFor());
    }

    static void handles() throws Exception {
        Process cat = new ProcessBuilder("cat", "-u", "-").start();
        cat.getOutputStream().write(42);
        cat.getOutputStream().flush();
        Attempts.print(cat.getInputStream().read(), cat.waitFor(10, TimeUnit.MILLISECONDS), cat.toHandle().isAlive());
        ProcessHandle.Info info = cat.info();
        Attempts.print(info.command(), info.arguments().get(), info.user(), info.startInstant().isPresent());
        ProcessHandle self = ProcessHandle.current();
        Attempts.print(cat.toHandle().parent().get().pid() == self.pid(), self.children().count());
        Attempts.print(cat.toHandle().destroy(), cat.onExit().get().exitValue(), cat.toHandle().isAlive());
        Attempts.print(new ProcessBuilder("sleep", "60").start().destroyForcibly().waitFor());
    }
}
