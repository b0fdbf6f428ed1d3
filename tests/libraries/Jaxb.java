//! jar: jaxb-api.jar from libjaxb-api-java
//! jar: jaxb-runtime.jar from libjaxb-java
//! jar: jaxb-core.jar from libjaxb-java
//! jar: istack-commons-runtime.jar from libistack-commons-java
//! jar: txw2.jar from libtxw2-java
//! jar: javax.activation.jar from libactivation-java

import java.io.StringReader;
import java.util.List;
import javax.xml.bind.JAXBContext;
import javax.xml.bind.Marshaller;
import javax.xml.bind.annotation.*;

public class Jaxb {
    public enum Unit { CELSIUS, PASCAL }

    @XmlRootElement
    public static class Sensor {
        @XmlAttribute public String name;
        public Unit unit;
        @XmlElementWrapper @XmlElement(name = "value") public List<Double> history;
    }

    public static void main(String[] args) throws Exception {
        JAXBContext context = JAXBContext.newInstance(Sensor.class);
        String xml = "<sensor name='Kühlraum'><unit>CELSIUS</unit><history><value>4.5</value></history></sensor>";
        Sensor sensor = (Sensor) context.createUnmarshaller().unmarshal(new StringReader(xml));
        sensor.history.add(5.25);
        Marshaller marshaller = context.createMarshaller();
        marshaller.setProperty(Marshaller.JAXB_FORMATTED_OUTPUT, true);
        marshaller.marshal(sensor, System.out);
    }
}
