//! env: LC_ALL=
//! env: LANG=de_DE.UTF-8
//! env: LC_PAPER=xx_YY.UTF-8
//! shell: mkdir locales && cp -R /usr/lib/locale/C.utf8 locales/de_DE.utf8
//! shell: LOCPATH=$PWD/locales exec "$@"

import java.util.Locale;

/** One category that names a locale which is not installed puts all of them in the C locale. */
public class LocaleNotInstalled {
    public static void main(String[] args) {
        System.out.printf("%s %,.2f%n", Locale.getDefault(), 1234567.891);
    }
}
