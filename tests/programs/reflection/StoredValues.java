import java.io.*;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Base64;
import java.util.UUID;

/** A stream that java wrote holds library classes which this program casts to, and never makes. */
public class StoredValues {
    static boolean isInitialised;

    static class Unversioned implements Serializable {
        static { isInitialised = true; }
    }

    static Object read(String stream) throws Exception {
        return new ObjectInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(stream))).readObject();
    }

    public static void main(String[] args) throws Exception {
        BigDecimal price = (BigDecimal) read("rO0ABXNyABRqYXZhLm1hdGguQmlnRGVjaW1hbFTHFVf5gShPAwACSQAFc2NhbGVMAAZpbnRWYWx0ABZMamF2YS9tYXRoL0JpZ0lu"
                + "dGVnZXI7eHIAEGphdmEubGFuZy5OdW1iZXKGrJUdC5TgiwIAAHhwAAAAAnNyABRqYXZhLm1hdGguQmlnSW50ZWdlcoz8nx+pO/sd"
                + "AwAGSQAIYml0Q291bnRJAAliaXRMZW5ndGhJABNmaXJzdE5vbnplcm9CeXRlTnVtSQAMbG93ZXN0U2V0Qml0SQAGc2lnbnVtWwAJ"
                + "bWFnbml0dWRldAACW0J4cQB+AAL///////////////7////+AAAAAXVyAAJbQqzzF/gGCFTgAgAAeHAAAAABH3h4");
        System.out.println(price.toPlainString());
        LocalDate date = (LocalDate) read("rO0ABXNyAA1qYXZhLnRpbWUuU2VylV2EuhsiSLIMAAB4cHcHAwAAB+QCHXg=");
        System.out.println(date.plusYears(1));
        Object day = read("rO0ABX5yABNqYXZhLnRpbWUuRGF5T2ZXZWVrAAAAAAAAAAASAAB4cgAOamF2YS5sYW5nLkVudW0AAAAAAAAAABIAAHhwdAAGRlJJ"
                + "REFZ");
        System.out.println(day instanceof DayOfWeek ? day : "no day");
        UUID[] keys = (UUID[]) read("rO0ABXVyABFbTGphdmEudXRpbC5VVUlEO/N3YeZ4aCAmAgAAeHAAAAABc3IADmphdmEudXRpbC5VVUlEvJkD95hthS8CAAJKAAxs"
                + "ZWFzdFNpZ0JpdHNKAAttb3N0U2lnQml0c3hwAAAAAAAAAAIAAAAAAAAAAQ==");
        System.out.println(keys[0]);

        System.out.println(ObjectStreamClass.lookup(Unversioned.class).getSerialVersionUID() + " " + isInitialised);
    }
}
