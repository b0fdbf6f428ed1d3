//! jar: jsoup.jar from libjsoup-java

import java.io.ByteArrayInputStream;
import org.jsoup.safety.Safelist;

public class Jsoup {
    public static void main(String[] args) throws Exception {
        String html = "<meta charset=windows-1252><table><tr><td class=warm>Kühlraum<td>9&deg;C</table><a href=../log>log";
        var page = org.jsoup.Jsoup.parse(new ByteArrayInputStream(html.getBytes("ISO-8859-1")), null, "http://example.org/a/b/");
        System.out.println(page.charset() + " " + page.select("td.warm, td:matches(\\d)").eachText());
        System.out.println(page.selectFirst("a[href]").absUrl("href"));
        System.out.println(org.jsoup.Jsoup.clean("<p onclick=f()><b>hot<blink>!</blink>", Safelist.basic()));
    }
}
