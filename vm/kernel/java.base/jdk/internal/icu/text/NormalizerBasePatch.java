package jdk.internal.icu.text;

import fulmar.link.Original;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.text.Normalizer.Form;

/** ASCII is the same in every form, so comparing most certificates' names need not load Unicode's tables. */
@Patch(NormalizerBase.class)
final class NormalizerBasePatch {
    @Original("normalize")
    private static native String normalizeByTables(String text, Form form);

    @Substitute
    public static String normalize(String text, Form form) {
        boolean isAscii = true;
        for (int i = 0; isAscii && i < text.length(); i++) {
            isAscii = text.charAt(i) < 0x80;
        }
        return isAscii && form != null ? text : normalizeByTables(text, form);
    }
}
