import java.io.*;
import java.util.Locale;
import javax.xml.XMLConstants;
import javax.xml.transform.dom.DOMSource;
import javax.xml.validation.SchemaFactory;
import org.w3c.dom.Document;
import org.xml.sax.helpers.DefaultHandler;
import javax.xml.parsers.*;
import javax.xml.stream.*;
import javax.xml.transform.*;
import javax.xml.transform.stream.*;
import javax.xml.xpath.*;
import org.xml.sax.*;

/** DOM, SAX, StAX, XPath, schemas and writing, each with its messages. */
public class Xml {
    static final String SITE = """
        <?xml version="1.0" encoding="windows-1252"?>
        <!DOCTYPE site [<!ENTITY unit "°C">]>
        <site><sensor id="a">20.5 &unit;</sensor><sensor id="b"><![CDATA[<€>]]></sensor></site>""";

    static InputStream site() throws IOException {
        return new ByteArrayInputStream(SITE.getBytes("windows-1252"));
    }

    public static void main(String[] args) throws Exception {
        Document document = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(site());
        Transformer writer = TransformerFactory.newInstance().newTransformer();
        writer.setOutputProperty(OutputKeys.INDENT, "yes");
        writer.transform(new DOMSource(document), new StreamResult(System.out));

        XPath path = XPathFactory.newInstance().newXPath();
        System.out.println(path.evaluate("concat(count(//sensor), substring-before(//*[@id='a'], ' '))", document));
        try {
            path.compile("//[");
        } catch (XPathExpressionException expected) {
            System.out.println(expected.getMessage());
        }

        XMLEventWriter copy = XMLOutputFactory.newInstance().createXMLEventWriter(System.out, "UTF-8");
        copy.add(XMLInputFactory.newInstance().createXMLEventReader(new StringReader("<a b='&lt;'>é</a>")));
        copy.flush();
        try {
            SAXParserFactory.newInstance().newSAXParser().parse(new InputSource(new StringReader("<a></b>")), new DefaultHandler());
        } catch (SAXParseException expected) {
            System.out.println(expected);
        }
        String schema = "<schema xmlns='" + XMLConstants.W3C_XML_SCHEMA_NS_URI + "'><element name='n' type='byte'/></schema>";
        try {
            SchemaFactory.newInstance(XMLConstants.W3C_XML_SCHEMA_NS_URI).newSchema(new StreamSource(new StringReader(schema)))
                    .newValidator().validate(new StreamSource(new StringReader("<n>300</n>")));
        } catch (SAXException expected) {
            System.out.println(expected.getMessage());
        }

        Locale.setDefault(Locale.GERMANY);
        Attempts.tryTo("parser", () -> SAXParserFactory.newInstance().newSAXParser()
                .parse(new InputSource(new StringReader("<a></b>")), new DefaultHandler()));
        Attempts.show("path", () -> path.compile("//["));
    }
}
