//! vm: -Duser.language=ja -Duser.country=JP -Duser.variant=JP -Duser.extensions=u-nu-arab

import java.util.Calendar;
import java.util.Date;

/** The program names no locale, and its date prints in English whatever the default is. */
public class LocaleFromOption {
    public static void main(String[] args) {
        System.out.printf("%,d %s %s%n", 1234567, Calendar.getInstance().getCalendarType(), new Date(0));
    }
}
