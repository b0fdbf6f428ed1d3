package fulmar.os;

import java.util.List;

/** Users and groups, from their files: a static VM cannot load the C library's other name services. */
public final class Accounts {
    public static final String USERS = "/etc/passwd";
    public static final String GROUPS = "/etc/group";

    private static final int NAME = 0;
    private static final int NUMBER = 2;

    private Accounts() {}

    /** Null if there is none. */
    public static String nameOf(String file, int number) {
        return find(file, NUMBER, Long.toString(Integer.toUnsignedLong(number)), NAME);
    }

    /** -1 if there is none. */
    public static int numberOf(String file, String name) {
        String number = find(file, NAME, name, NUMBER);
        return number == null ? -1 : (int) Long.parseLong(number);
    }

    private static String find(String file, int keyColumn, String key, int column) {
        for (List<String> row : FileCalls.table(file, ':')) {
            if (row.size() > NUMBER && row.get(keyColumn).equals(key)) {
                return row.get(column);
            }
        }
        return null;
    }
}
