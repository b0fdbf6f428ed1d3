//! jar: HikariCP.jar from libhikaricp-java
//! jar: hsqldb.jar from libhsqldb-java
//! jar: slf4j-api.jar from libslf4j-java
//! jar: slf4j-nop.jar from libslf4j-java

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.util.Properties;

public class HikariCP {
    public static void main(String[] args) throws Exception {
        Properties settings = new Properties();
        settings.setProperty("jdbcUrl", "jdbc:hsqldb:mem:readings");
        settings.setProperty("maximumPoolSize", "2");
        try (HikariDataSource pool = new HikariDataSource(new HikariConfig(settings))) {
            try (var writer = pool.getConnection(); var reader = pool.getConnection()) {
                Readings.store(writer);
                Readings.printTotals(reader);
                System.out.println(pool.getHikariPoolMXBean().getActiveConnections());
            }
            System.out.println(pool.getHikariPoolMXBean().getActiveConnections());
        }
    }
}
