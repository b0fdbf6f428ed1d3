//! jar: log4j-1.2.jar from liblog4j1.2-java

import org.apache.log4j.Logger;
import org.apache.log4j.MDC;

public class Log4j1 {
    public static void main(String[] args) {
        MDC.put("site", 7);
        Logger.getLogger("gateway").debug("left out");
        Logger.getLogger("gateway.sensor").debug("reading 21.5");
        Logger.getLogger("gateway").warn("the uplink is down");
    }
}
