//! jar: picocli.jar from libpicocli-java
//! args: -v --every PT5M --unit kelvin -Dsite=7 a.conf b.conf

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.*;

@Command(name = "poll", mixinStandardHelpOptions = true, description = "Polls the sensors.")
public class Picocli implements Runnable {
    enum Unit { celsius, kelvin }

    @Option(names = "-v") boolean verbose;
    @Option(names = "--every", defaultValue = "PT1M", description = "The default is ${DEFAULT-VALUE}.") Duration interval;
    @Option(names = "--unit", description = "One of ${COMPLETION-CANDIDATES}.") Unit unit;
    @Option(names = "-D") Map<String, Integer> tags;
    @Parameters List<Path> files;

    @Override
    public void run() {
        System.out.println(List.of(verbose, interval, unit, tags, files));
    }

    public static void main(String[] args) {
        CommandLine command = new CommandLine(new Picocli());
        System.out.println(command.execute(args));
        command.usage(System.out, Help.Ansi.OFF);
    }
}
