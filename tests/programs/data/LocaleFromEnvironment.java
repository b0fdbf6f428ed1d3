//! env: LC_ALL=
//! env: LANG=sr_RS.UTF-8@latin
//! env: LC_CTYPE=de_CH.UTF-8
//! shell: mkdir locales && cp -R /usr/lib/locale/C.utf8 locales/de_CH.utf8 && cp -R locales/de_CH.utf8 locales/sr_RS.utf8@latin
//! shell: LOCPATH=$PWD/locales exec "$@"

import java.util.Locale;

/** {@code LC_MESSAGES}, here through {@code LANG}, chooses the language, and {@code LC_CTYPE} the formats. */
public class LocaleFromEnvironment {
    public static void main(String[] args) {
        Attempts.print(Locale.getDefault(), Locale.getDefault(Locale.Category.FORMAT), System.getProperty("user.language.format"));
        System.out.printf("%,.2f %tB%n", 1234567.891, 0L);
    }
}
