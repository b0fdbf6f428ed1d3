// It is long, and the JIT has no part in what it checks.
//! configs: default

import java.util.Locale;
import java.util.logging.Level;
import javax.security.auth.Subject;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;

/** Bundles that the JDK has as classes. Some are read only once, so those follow the first locale. */
public class TranslatedMessages {
    public static void main(String[] args) {
        for (String tag : "ko zh-HK zh-Hans-CN pt-BR pt de-CH fi en".split(" ")) {
            Locale.setDefault(Locale.forLanguageTag(tag));
            Attempts.print(tag, Level.WARNING.getLocalizedName(), new Subject());
        }
        Locale.setDefault(Locale.forLanguageTag("fr"));
        try {
            XPathFactory.newInstance().newXPath().compile("a[");
        } catch (XPathExpressionException malformed) {
            System.out.println(malformed.getMessage());
        }
    }
}
