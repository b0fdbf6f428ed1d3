//! jar: xalan2.jar from libxalan2-java
//! jar: serializer.jar from libxalan2-java
//! jar: xercesImpl.jar from libxerces2-java
//! jar: xml-apis.jar from libjaxp1.3-java

import java.io.StringReader;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.stream.StreamResult;
import javax.xml.transform.stream.StreamSource;

public class Xalan {
    static final String STYLE = """
        <xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
          <xsl:output method="html" encoding="UTF-8"/>
          <xsl:template match="/site">
            <ul>
              <xsl:for-each select="sensor">
                <xsl:sort select="@name"/>
                <li><xsl:value-of select="concat(@name, ': ', format-number(., '0.00'))"/></li>
              </xsl:for-each>
            </ul>
          </xsl:template>
        </xsl:stylesheet>
        """;

    public static void main(String[] args) throws Exception {
        TransformerFactory factory = TransformerFactory.newInstance();
        System.out.println(factory.getClass());
        String site = "<site><sensor name='Lager'>9</sensor><sensor name='Kühlraum'>4.5</sensor></site>";
        factory.newTransformer(new StreamSource(new StringReader(STYLE)))
            .transform(new StreamSource(new StringReader(site)), new StreamResult(System.out));
    }
}
