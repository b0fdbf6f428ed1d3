package fulmar.os;

/** Users and groups. */
public final class Accounts {
    public static final String USERS = "passwd";
    public static final String GROUPS = "group";

    private static final int NAME = 0;
    private static final int NUMBER = 2;

    private Accounts() {}

    /** A column of the entry that has {@code key} in another, or null. */
    private static native String find(String database, int keyColumn, String key, int column);

    /** Null if there is none. */
    public static String nameOf(String database, int number) {
        return find(database, NUMBER, Long.toString(Integer.toUnsignedLong(number)), NAME);
    }

    /** -1 if there is none. */
    public static int numberOf(String database, String name) {
        String number = find(database, NAME, name, NUMBER);
        return number == null ? -1 : (int) Long.parseLong(number);
    }
}
