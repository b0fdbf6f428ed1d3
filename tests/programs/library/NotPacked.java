//! stdout: The data of the locale fr-CA was not packed: add --locales fr-CA to fulmar-dx
//! stdout: The charset big5 was not packed: add --keep sun.nio.cs.Big5 to fulmar-dx

import java.util.Locale;

/** What the packer cannot foresee is an error that says what to add, and never another answer. */
public class NotPacked {
    public static void main(String[] args) throws java.io.IOException {
        try {
            System.out.println(String.format(Locale.forLanguageTag(hidden("AC-rf")), "%.1f", 1.5));
        } catch (LinkageError error) {
            System.out.println(error.getMessage());
        }
        try {
            System.out.println("text".getBytes(hidden("5gib")).length);
        } catch (LinkageError error) {
            System.out.println(error.getMessage());
        }
    }

    private static String hidden(String backwards) {
        return new StringBuilder(backwards).reverse().toString();
    }
}
