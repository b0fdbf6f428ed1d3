//! jar: freemarker.jar from libfreemarker-java

import freemarker.template.Configuration;
import freemarker.template.Template;
import java.io.PrintWriter;
import java.util.*;

public class FreeMarker {
    public static class Sensor {
        public String getName() { return "kühlraum <1>"; }
        public double scaled(int factor) { return 432.1 * factor; }
    }

    static final String PAGE = """
        <#ftl output_format="HTML"><#setting locale="de_DE">
        <#list sensors as sensor>${sensor?counter}. ${sensor.name?capitalize}: ${sensor.scaled(3)}</#list>
        ${taken?date?string("EEEE, d. MMMM yyyy")}
        """;

    public static void main(String[] args) throws Exception {
        Template page = new Template("page", PAGE, new Configuration(Configuration.VERSION_2_3_31));
        page.process(Map.of("sensors", List.of(new Sensor()), "taken", new Date(0)), new PrintWriter(System.out));
    }
}
