import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.*;

/** What a gateway does all day: splits text lines, keeps windows in sorted and concurrent maps, packs frames. */
public class Telemetry {
    static final Pattern NAME = Pattern.compile("([a-z]+)/(\\d+)");

    record Sample(long time, int value) {}

    static final class Window {
        private final Deque<Sample> samples = new ArrayDeque<>();
        private final TreeMap<Integer, Integer> counts = new TreeMap<>();
        private long sum;

        synchronized void add(Sample sample) {
            samples.addLast(sample);
            counts.merge(sample.value(), 1, Integer::sum);
            sum += sample.value();
            while (samples.getFirst().time() < sample.time() - 5000) {
                int old = samples.removeFirst().value();
                counts.computeIfPresent(old, (value, count) -> count == 1 ? null : count - 1);
                sum -= old;
            }
        }

        synchronized void writeTo(ByteBuffer frame) {
            frame.putInt(counts.firstKey()).putInt(counts.lastKey()).putLong(sum / samples.size());
        }
    }

    public static void main(String[] args) {
        Random random = new Random(13);
        String[] kinds = {"temperature", "humidity", "pressure", "voltage"};
        Map<String, Window> windows = new ConcurrentHashMap<>();
        ByteBuffer frame = ByteBuffer.allocate(64);
        int hash = 0;
        for (long time = 0; time < 1_000_000; time += 1 + random.nextInt(12)) {
            String line = kinds[random.nextInt(4)] + "/" + random.nextInt(5) + ", " + time + ", " + random.nextInt(300);
            String[] fields = line.split(",");
            Matcher name = NAME.matcher(fields[0]);
            if (!name.matches()) throw new AssertionError(line);
            Window window = windows.computeIfAbsent(fields[0], key -> new Window());
            window.add(new Sample(Long.parseLong(fields[1].trim()), Integer.parseInt(fields[2].trim())));
            frame.clear().put(name.group(1).getBytes(StandardCharsets.UTF_8)).put(Byte.parseByte(name.group(2)));
            window.writeTo(frame);
            hash = 31 * hash + frame.flip().hashCode();
        }
        System.out.println(windows.size() + " " + hash);
    }
}
