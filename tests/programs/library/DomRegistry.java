import org.w3c.dom.Document;
import org.w3c.dom.bootstrap.DOMImplementationRegistry;
import org.w3c.dom.ls.DOMImplementationLS;
import org.w3c.dom.ls.LSInput;
import org.w3c.dom.ls.LSSerializer;

/** The usual way to indent a document, which names no factory. */
public class DomRegistry {
    public static void main(String[] args) throws Exception {
        var dom = (DOMImplementationLS) DOMImplementationRegistry.newInstance().getDOMImplementation("LS");
        LSInput input = dom.createLSInput();
        input.setStringData("<board><pin n='1'/><pin n='2'>high</pin></board>");
        Document document = dom.createLSParser(DOMImplementationLS.MODE_SYNCHRONOUS, null).parse(input);
        LSSerializer serializer = dom.createLSSerializer();
        serializer.getDomConfig().setParameter("format-pretty-print", true);
        System.out.println(serializer.writeToString(document));
    }
}
