//! args: %tY ' *; *' 'd MMMM' SHA-384 iso-8859-15

import java.nio.charset.Charset;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.StreamSupport;

/** Code that only some arguments lead to is packed when the arguments are not constants. */
public class ComputedArguments {
    public static void main(String[] args) throws NoSuchAlgorithmException {
        System.out.println(String.format(args[0], LocalDate.EPOCH));
        System.out.println(List.of("a ; b;c".split(args[1])));
        System.out.println(DateTimeFormatter.ofPattern(args[2]).format(LocalDate.EPOCH));
        System.out.println(MessageDigest.getInstance(args[3]).digest()[0]);
        System.out.println(Charset.forName(args[4]).encode("€").get());
        System.out.println(StreamSupport.stream(List.of(args).spliterator(), args.length > 0).sorted().toList());
        System.out.println(String.format(Locale.forLanguageTag("en-US-u-nu-thai"), "%d", 12));
        System.out.println(Period.parse("P1Y2D") + " " + Instant.MIN + " " + Instant.ofEpochSecond(253_402_300_800L, 5000));
    }
}
