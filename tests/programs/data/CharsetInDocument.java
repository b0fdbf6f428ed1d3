import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import org.xml.sax.SAXException;

/** Only the library sees the name in an XML declaration. Its messages follow the default locale. */
public class CharsetInDocument {
    public static void main(String[] args) throws Exception {
        DocumentBuilder parser = DocumentBuilderFactory.newInstance().newDocumentBuilder();
        System.out.println(text(parser, "<?xml version='1.0' encoding='EUC-KR'?><a>\u00b0\u00a1</a>"));
        for (String tag : "de ja-JP pt-BR zh-TW sv fi".split(" ")) {
            Locale.setDefault(Locale.forLanguageTag(tag));
            try {
                text(DocumentBuilderFactory.newInstance().newDocumentBuilder(), "<a></b>");
            } catch (SAXException malformed) {
                System.out.println(malformed.getMessage());
            }
        }
    }

    private static String text(DocumentBuilder parser, String document) throws Exception {
        byte[] bytes = document.getBytes(StandardCharsets.ISO_8859_1);
        return parser.parse(new ByteArrayInputStream(bytes)).getDocumentElement().getTextContent();
    }
}
