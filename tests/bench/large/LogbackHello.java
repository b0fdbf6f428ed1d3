//! jar: slf4j-api.jar from libslf4j-java
//! jar: logback-classic.jar from liblogback-java
//! jar: logback-core.jar from liblogback-java

import org.slf4j.LoggerFactory;

/** The least that a program can do with Logback. */
public class LogbackHello {
    public static void main(String[] args) {
        System.out.println(LoggerFactory.getLogger("x").isInfoEnabled());
    }
}
