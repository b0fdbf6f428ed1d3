//! jar: hsqldb.jar from libhsqldb-java

import java.sql.DriverManager;

public class Hsqldb {
    public static void main(String[] args) throws Exception {
        try (var db = DriverManager.getConnection("jdbc:hsqldb:file:readings;shutdown=true")) {
            Readings.store(db);
        }
        try (var db = DriverManager.getConnection("jdbc:hsqldb:file:readings;shutdown=true")) {
            Readings.printTotals(db);
        }
    }
}
