/** Every way through try, finally and try-with-resources. */
public class Finally {
    static final StringBuilder LOG = new StringBuilder();

    record Resource(String name, boolean fails) implements AutoCloseable {
        public void close() {
            LOG.append(name);
            if (fails) throw new IllegalStateException(name);
        }
    }

    @SuppressWarnings("finally")
    static long paths(int way) {
        long value = 1L << 32;
        for (int i = 0; i < 2; i++) {
            try {
                try {
                    if (way == 0) return value;
                    if (way == 1) break;
                    if (way == 2) continue;
                    if (way >= 4) throw new IllegalArgumentException();
                } finally {
                    value += 10;
                    if (way == 5) return -value;
                    if (way == 6) throw new UnsupportedOperationException();
                }
            } catch (IllegalArgumentException e) {
                value += 100;
                if (way == 7) throw e;
            } finally {
                value += 1000;
                if (way >= 6) continue;
            }
            value *= 2;
        }
        return value;
    }

    public static void main(String[] args) {
        for (int way = 0; way < 8; way++) System.out.println(paths(way));
        for (int fails = 0; fails < 8; fails++) {
            try (Resource a = new Resource("a", (fails & 1) != 0); Resource none = null;
                    Resource b = new Resource("b", (fails & 2) != 0)) {
                if (fails >= 4) throw new IllegalStateException("body");
            } catch (IllegalStateException e) {
                LOG.append(" caught ").append(e.getMessage());
                for (Throwable suppressed : e.getSuppressed()) LOG.append(" over ").append(suppressed.getMessage());
            }
            LOG.append('\n');
        }
        System.out.print(LOG);
        long sum = 0;
        for (int i = 0; i < 1000; i++) sum += paths(i < 600 ? i & 3 : i & 7);
        System.out.println(sum);
    }
}
