//! jar: dom4j.jar from libdom4j-java
//! jar: jaxen.jar from libjaxen-java

import org.dom4j.Document;
import org.dom4j.DocumentHelper;
import org.dom4j.io.OutputFormat;
import org.dom4j.io.XMLWriter;

public class Dom4j {
    public static void main(String[] args) throws Exception {
        Document site = DocumentHelper.parseText("<site><sensor name='a'>4.5</sensor><sensor name='b'>9</sensor></site>");
        site.getRootElement().addElement("sensor").addAttribute("name", "Kühl & kalt").addText("12");
        site.selectNodes("//sensor[. > 5]/@name").forEach(name -> System.out.println(name.getText()));
        System.out.println(site.numberValueOf("sum(//sensor)"));
        XMLWriter writer = new XMLWriter(System.out, OutputFormat.createPrettyPrint());
        writer.write(site);
        writer.flush();
    }
}
