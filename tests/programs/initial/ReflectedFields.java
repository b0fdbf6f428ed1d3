import java.lang.reflect.Field;

/** No instruction shows that these fields and this table change. */
public class ReflectedFields {
    static final class Box {
        static final Box ONLY = new Box(1);
        final int fixed;

        Box(int fixed) {
            this.fixed = fixed;
        }
    }

    static class BoxReader {
        static int seen = Box.ONLY.fixed;
    }

    static class Table {
        static final int[] VALUES = {1};
    }

    static class Reader {
        static int seen = Table.VALUES[0];
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        for (Field field : Table.class.getDeclaredFields()) {
            ((int[]) field.get(null))[0] = 2;
        }
        Field fixed = Box.class.getDeclaredField("fixed");
        fixed.setAccessible(true);
        fixed.setInt(Box.ONLY, 2);
        Attempts.print(Reader.seen, BoxReader.seen);
    }
}
