package java.util;

/** Holds {@link Locale#getDefault()}, so that the constant locales depend on no property. */
final class DefaultLocale {
    static volatile Locale defaultLocale = LocalePatch.atStart();

    private DefaultLocale() {}
}
