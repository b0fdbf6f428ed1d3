package fulmar.security;

import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** Takes the certificates out of PEM text, without parsing them. */
final class PemBlocks {
    /** That of UTF-8, read as ISO 8859-1. */
    private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

    private PemBlocks() {}

    /** Their encodings. Comments, other kinds of block and damaged blocks are passed over. */
    static List<byte[]> certificates(String text) {
        List<byte[]> certificates = new ArrayList<>();
        StringBuilder block = new StringBuilder();
        String footer = null;
        text = text.indexOf('\r') < 0 ? text : text.replace('\r', '\n');
        for (int start = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0, end; start < text.length(); start = end + 1) {
            end = text.indexOf('\n', start);
            end = end < 0 ? text.length() : end;
            String line = text.substring(start, end);
            if (line.startsWith("-")) {
                line = line.trim();
                if (line.equals(footer)) {
                    decode(block.toString(), certificates);
                }
                boolean isHeader = line.equals("-----BEGIN CERTIFICATE-----") || line.equals("-----BEGIN X509 CERTIFICATE-----");
                footer = isHeader ? "-----END".concat(line.substring("-----BEGIN".length())) : null;
                block.setLength(0);
            } else if (footer != null) {
                block.append(line.trim());
            }
        }
        return certificates;
    }

    private static void decode(String base64, List<byte[]> into) {
        try {
            into.add(Base64.getDecoder().decode(base64));
        } catch (IllegalArgumentException damaged) {
            String unspaced = base64.replace(" ", "").replace("\t", "");
            if (unspaced.length() < base64.length()) {
                decode(unspaced, into);
            }
        }
    }
}
