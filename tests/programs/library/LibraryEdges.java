import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.Instant;
import java.time.Period;
import java.time.ZoneId;
import java.time.chrono.JapaneseChronology;
import java.time.format.DateTimeFormatter;
import java.time.zone.ZoneRulesProvider;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Properties;
import java.util.TimeZone;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Nulls, empty values and limits, for the methods of java.lang, java.util and java.time that the kernel changes. */
public class LibraryEdges {
    public static void main(String[] args) throws IOException {
        system();
        messages();
        text();
        locales();
        time();
    }

    private static void system() throws IOException {
        for (String key : Arrays.asList(null, "", "absent")) {
            Attempts.show("get", () -> System.getProperty(key, "fallback"));
            Attempts.show("set", () -> System.setProperty(key, null));
            Attempts.show("clear", () -> System.clearProperty(key));
        }
        Attempts.print(System.setProperty("k", "1"), System.setProperty("k", "2"), System.clearProperty("k"), System.getProperty("k"));
        Properties defaults = new Properties();
        defaults.put("inherited", "yes");
        System.setProperties(new Properties(defaults));
        System.getProperties().put("number", 1);
        Attempts.print(System.getProperty("inherited"), System.getProperty("number"), System.getProperty("os.name"));
        Attempts.show("not text", () -> System.clearProperty("number"));
        System.setProperties(null);
        Attempts.print(System.getProperty("inherited"), System.getProperty("os.name"), System.identityHashCode(null));
        Attempts.print(System.getProperty("java.version.date"), System.getProperty("java.runtime.version").equals(Runtime.version().toString()));
        for (String name : Arrays.asList(null, "", "é", "n".repeat(240), "n".repeat(241))) {
            Attempts.show("library", () -> System.mapLibraryName(name).length());
        }
        PrintStream out = System.out;
        ByteArrayOutputStream captured = new ByteArrayOutputStream();
        System.setIn(new ByteArrayInputStream(new byte[] {7}));
        System.setOut(new PrintStream(captured));
        System.setErr(System.out);
        System.err.print(System.in.read());
        System.setOut(out);
        Attempts.print(captured);
        Object lock = new Object();
        Attempts.tryTo("wait", () -> lock.wait(-1));
        Attempts.tryTo("wait", () -> lock.wait(1));
        Attempts.tryTo("notify", lock::notify);
    }

    private static void messages() {
        Attempts.show("index", () -> Objects.checkIndex(Long.MIN_VALUE, 0));
        Attempts.show("range", () -> Objects.checkFromToIndex(2, 1, 3));
        Attempts.show("size", () -> Objects.checkFromIndexSize(1, Integer.MAX_VALUE, -1));
        Attempts.show("code point", () -> Character.toChars(-1));
        Attempts.show("code point", () -> Character.getName(0x110000));
        Attempts.show("escape", () -> "\\é".translateEscapes());
        Attempts.show("unsigned", () -> Integer.parseUnsignedInt("-1%s"));
        Attempts.show("unsigned", () -> Long.parseUnsignedLong("99999999999999999999"));
        Attempts.show("duplicate", () -> Stream.of("a", "b").collect(Collectors.toMap(it -> null, it -> it)));
    }

    private static void text() {
        for (String separator : Arrays.asList(",", "\\,", "\\|", "|", "", "\\", "]", "\\d", "\\é", "\\@", "\\[", "\ud83d", "\\\ud83d", null)) {
            Faults.showKind(() -> Arrays.toString(",a|é]1@[,,".split(separator)) + "a,b,,".split(separator, -1).length);
        }
        for (double value : new double[] {-0.0, Double.MIN_VALUE, -Double.MIN_NORMAL, Math.nextDown(Double.MIN_NORMAL), 1e308, 0 / 0.0}) {
            Attempts.print(Double.toHexString(value), Float.toHexString((float) value), String.format("%.3a", value));
        }
        for (String number : List.of(" 0x1p1f ", "0x", "-0X.8P+1", "0x1p+", "0x1.1.p1", "0x１p1", "0x1p１", "0x0p99999999999999999999",
                "0x1p-99999999999999999999", "0x" + "0".repeat(40) + "1p0", "0x." + "0".repeat(300) + "1p1204", "0x1.000001000000000001p0")) {
            Attempts.show("hexadecimal", () -> Double.parseDouble(number) + " " + Float.parseFloat(number));
        }
        for (String format : Arrays.asList(null, "", "%t", "%5T", "%t%", "%tq", "%1$", "%1$$s", "%01$s", "%00d", "%0d", "%-05d", "%#s", "%<%",
                "%1$n", "%.1%", "%.2147483648f", "%2147483648$s", "%\0s", "%1$<s", "%+x", "%(o", "%#g", "%,e", "%.1c", "%D", "%5N")) {
            Attempts.show("format " + format, () -> String.format(format, 1));
        }
        for (String name : Arrays.asList(null, "", "-utf8", "utf 8", "UTF\u20138", "ascıi", "default", "x-absent", "UnicodeBig", "l1")) {
            Attempts.show("charset", () -> Charset.isSupported(name) + " " + Charset.forName(name));
        }
    }

    private static void locales() {
        Attempts.show("no language", () -> new Locale(null));
        Attempts.print(new Locale("IW", "il"), new Locale("ji").toLanguageTag(), new Locale("", "", "V").getVariant(),
                Locale.forLanguageTag("SR-latn-rs"), Locale.forLanguageTag("en-US") == Locale.US, new Locale("en").hashCode());
        for (String country : List.of("", "U", "US", "us", "AQ", "ZZ", "001", "USA", "Ü1")) {
            Attempts.show("currency " + country, () -> Currency.getInstance(new Locale("en", country)));
        }
        for (String region : List.of("gbzzzz", "12zzzz", "g")) {
            Attempts.show("region", () -> Currency.getInstance(Locale.forLanguageTag("en-US-u-rg-" + region)));
        }
        Attempts.print(Currency.getAvailableCurrencies().size(), Currency.getInstance("XAU").getNumericCode());
        for (String type : List.of("gregory", "iso8601", "buddhist", "japanese", "julian")) {
            Attempts.show(type, () -> new Calendar.Builder().setCalendarType(type).setInstant(-70_000_000_000_000L).build().get(Calendar.YEAR));
        }
    }

    private static void time() {
        long firstYear = Instant.parse("0000-01-01T00:00:00Z").getEpochSecond();
        for (long seconds : new long[] {0, -1, 60, firstYear, firstYear - 1, -377_705_116_801L, 253_402_300_799L, Instant.MAX.getEpochSecond()}) {
            Attempts.print(Instant.ofEpochSecond(seconds), Instant.ofEpochSecond(seconds, 1000), Instant.ofEpochSecond(seconds, 999_999_999));
        }
        Attempts.print(Duration.ofSeconds(7).dividedBy(-3), Duration.ofNanos(1).multipliedBy(Long.MAX_VALUE));
        Attempts.show("overflow", () -> Duration.ofSeconds(Long.MAX_VALUE).multipliedBy(2));
        for (String period : Arrays.asList(null, "", "P", "-p1w-2d", "P2147483648Y")) {
            Attempts.show("period", () -> Period.parse(period));
        }
        DateTimeFormatter eras = DateTimeFormatter.ofPattern("GGGGG G y-M-d", Locale.US).withChronology(JapaneseChronology.INSTANCE);
        Attempts.print(eras.format(eras.parse("M Meiji 6-1-1")), eras.format(eras.parse("R Reiwa 1-5-1")));
        for (String id : Arrays.asList(null, "", "EST", "utc", "US/Eastern", "SystemV/EST5")) {
            Attempts.show("zone", () -> TimeZone.getTimeZone(id).getID() + TimeZone.getTimeZone(id).getRawOffset());
            Attempts.show("versions", () -> ZoneRulesProvider.getVersions(id).size());
        }
        Attempts.print(DateTimeFormatter.ofPattern("v vvvv").format(Instant.EPOCH.atZone(ZoneId.of("Europe/Paris"))));
        Attempts.print((Object) TimeZone.getAvailableIDs(-36_000_000));
    }
}
