//! jar: xstream.jar from libxstream-java
//! jar: xpp3.jar from libxpp3-java

import java.math.BigDecimal;
import java.time.Instant;
import java.util.*;

public class XStream {
    static class Sensor {
        String name = "Kühlraum";
        Instant calibrated = Instant.ofEpochSecond(1_700_000_000);
        List<Object> history = new ArrayList<>(List.of(4.5, new BigDecimal("5.25")));
        Sensor twin = this;
    }

    public static void main(String[] args) {
        var xstream = new com.thoughtworks.xstream.XStream();
        xstream.allowTypes(new Class<?>[] {Sensor.class});
        xstream.alias("sensor", Sensor.class);
        String xml = xstream.toXML(new Sensor());
        Sensor read = (Sensor) xstream.fromXML(xml.replace("4.5", "6.5"));
        System.out.println(xml + "\n" + read.name + " " + read.calibrated + read.history + (read.twin == read));
    }
}
