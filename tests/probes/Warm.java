import java.io.BufferedReader;
import java.io.FileReader;

/** Runs hot code. Given its own file's name, it then prints where that is executable, waits until its input ends, and runs it again. */
public class Warm {
    static long compute() {
        int hash = 0;
        // A test finds this constant in the machine code.
        for (int i = 0; i < 20_000; i++) hash = hash * 31 + (i ^ 0xb3d7);
        return HotCode.run(hash, 2000);
    }

    public static void main(String[] args) throws Exception {
        System.out.println(compute());
        if (args.length == 0) return;
        try (BufferedReader maps = new BufferedReader(new FileReader("/proc/self/maps"))) {
            for (String line; (line = maps.readLine()) != null; ) {
                if (line.endsWith(args[0]) && line.charAt(line.indexOf(' ') + 3) == 'x') System.out.println(line);
            }
        }
        System.out.println("waiting");
        System.in.readAllBytes();
        System.out.println(compute());
    }
}
