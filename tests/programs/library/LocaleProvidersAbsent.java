//! vm: -Djava.locale.providers=SPI,HOST
import java.text.DateFormat;
import java.text.NumberFormat;
import java.util.Date;
import java.util.Locale;

/** Where the list names none of the JDK's data and no provider is installed, every locale is the root. */
public class LocaleProvidersAbsent {
    public static void main(String[] args) {
        for (Locale locale : new Locale[] {Locale.US, Locale.GERMANY}) {
            Attempts.print(NumberFormat.getCurrencyInstance(locale).format(9876543.21), String.format(locale, "%,.1f", 1234.5),
                    DateFormat.getDateInstance(DateFormat.FULL, locale).format(new Date(0)), locale.getDisplayName(locale));
        }
        Attempts.print(NumberFormat.getAvailableLocales().length);
    }
}
