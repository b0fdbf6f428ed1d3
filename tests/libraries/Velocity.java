//! jar: velocity.jar from velocity
//! jar: commons-collections3.jar from libcommons-collections3-java
//! jar: commons-lang.jar from libcommons-lang-java

import java.io.StringWriter;
import java.util.List;
import org.apache.velocity.VelocityContext;
import org.apache.velocity.app.VelocityEngine;

public class Velocity {
    public record Sensor(String name, double value) {}

    static final String PAGE = """
        #macro(level $value)#if($value > 8)warm#{else}cool#end#end
        #foreach($sensor in $sensors)
        $foreach.count of $sensors.size(): $sensor.name().toUpperCase() is #level($sensor.value())
        #end
        """;

    public static void main(String[] args) {
        VelocityContext context = new VelocityContext();
        context.put("sensors", List.of(new Sensor("Kühlraum", 4.5), new Sensor("Lager", 9)));
        StringWriter text = new StringWriter();
        new VelocityEngine().evaluate(context, text, "page", PAGE);
        System.out.println(text);
    }
}
