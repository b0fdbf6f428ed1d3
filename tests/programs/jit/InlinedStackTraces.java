//! stats default eager: jit.traces_compiled > 0

/** A fault in an inlined frame has the stack trace that the interpreter would give. */
public class InlinedStackTraces {
    static class Sensor {
        int[] samples = new int[10];
        Object unit = "volt";
        int scale = 1, limit = 1;

        int read(int i) {
            int raw = samples[i];
            int scaled = raw / scale;
            if (scaled >= limit) throw new IllegalStateException("over " + limit);
            return scaled + ((String) unit).length();
        }

        int smooth(int i) {
            return read(i % 10)
                + read(i % 9);
        }
    }

    static class Reading {
        final int value;

        Reading(Sensor sensor, int i) {
            value = sensor.smooth(i);
        }
    }

    static int poll(Sensor sensor, int depth, int i) {
        return depth == 0 ? new Reading(sensor, i).value : poll(sensor, depth - 1, i);
    }

    static void breakIt(Sensor sensor, int fault) {
        switch (fault) {
            case 0 -> sensor.samples = null;
            case 1 -> sensor.samples = new int[5];
            case 2 -> sensor.scale = 0;
            default -> sensor.limit = 0;
        }
    }

    public static void main(String[] args) {
        for (int depth = 0; depth < 6; depth += 5) for (int fault = 0; fault < 4; fault++) {
            Sensor sensor = new Sensor();
            Digest digest = new Digest();
            String last = "";
            // The fault goes on, so that the throwing path is compiled too.
            for (int i = 0; i < 700; i++) {
                if (i == 550) breakIt(sensor, fault);
                try {
                    digest.add(poll(sensor, depth, i));
                } catch (RuntimeException e) {
                    if (i % 20 == 0 || last.isEmpty()) digest.add(last = Faults.trace(e));
                }
            }
            digest.print(last);
        }
    }
}
