//! jar: h2.jar from libh2-java

import java.sql.DriverManager;

public class H2 {
    public static void main(String[] args) throws Exception {
        try (var db = DriverManager.getConnection("jdbc:h2:./readings")) {
            Readings.store(db);
        }
        try (var db = DriverManager.getConnection("jdbc:h2:./readings")) {
            Readings.printTotals(db);
        }
    }
}
