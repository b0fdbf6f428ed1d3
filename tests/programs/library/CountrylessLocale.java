//! env: LC_ALL=
//! env: LC_MESSAGES=C.UTF-8
//! env: LANG=C

import java.util.Locale;

/** The first variable that is not empty decides, and {@code C.UTF-8} has no country. */
public class CountrylessLocale {
    public static void main(String[] args) {
        Attempts.print(Locale.getDefault(), System.getProperties().containsKey("user.country"));
    }
}
