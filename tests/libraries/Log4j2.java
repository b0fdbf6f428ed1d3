//! jar: log4j-api.jar from liblog4j2-java
//! jar: log4j-core.jar from liblog4j2-java

import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.ThreadContext;

public class Log4j2 {
    public static void main(String[] args) {
        ThreadContext.put("site", "7");
        LogManager.getLogger().debug("left out");
        LogManager.getLogger("gateway.sensor").debug("reading {} of {}", 21.5, "probe");
        LogManager.getLogger().warn(() -> "the uplink is down");
    }
}
