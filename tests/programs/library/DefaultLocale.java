//! env: LC_ALL=

import java.text.DateFormat;
import java.text.NumberFormat;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.util.Calendar;
import java.util.Currency;
import java.util.Date;
import java.util.Locale;

/** A service usually starts with no locale in its environment, and then has that of the US. */
public class DefaultLocale {
    public static void main(String[] args) {
        Locale locale = Locale.getDefault();
        Attempts.print(locale, Locale.getDefault(Locale.Category.FORMAT), locale.getDisplayName());
        Attempts.print(System.getProperty("user.country"), System.getProperties().get("user.country"));
        Attempts.print(Currency.getInstance(locale), NumberFormat.getCurrencyInstance().format(1234.5));
        Attempts.print(String.format("%,.1f", 1234.5), Calendar.getInstance().getFirstDayOfWeek());
        Attempts.print(DateFormat.getDateInstance().format(new Date(0)), new Date(0),
                LocalDate.EPOCH.format(DateTimeFormatter.ofLocalizedDate(FormatStyle.FULL)));
    }
}
