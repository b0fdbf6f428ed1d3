import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Timestamp;

/** A table that any SQL database can hold. */
final class Readings {
    private Readings() {}

    static void store(Connection db) throws SQLException {
        try (var sql = db.createStatement()) {
            sql.execute("create table reading(id int primary key, site varchar(20), taken timestamp, kwh decimal(9,3))");
        }
        try (var insert = db.prepareStatement("insert into reading values(?, ?, ?, ?)")) {
            for (int id = 0; id < 50; id++) {
                insert.setInt(1, id);
                insert.setString(2, "süd" + id % 3);
                insert.setTimestamp(3, new Timestamp(1_700_000_000_000L + id * 60_000));
                insert.setBigDecimal(4, BigDecimal.valueOf(id * 137, 3));
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }

    static void printTotals(Connection db) throws SQLException {
        String query = "select upper(site), max(taken), sum(kwh) from reading where site like 's_d%' group by site order by 1";
        try (var sql = db.createStatement(); var rows = sql.executeQuery(query)) {
            while (rows.next()) System.out.println(rows.getString(1) + " " + rows.getTimestamp(2) + " " + rows.getBigDecimal(3));
        }
        try (var sql = db.createStatement()) {
            sql.execute("insert into reading(id) values(1)");
        } catch (SQLException duplicate) {
            System.out.println(duplicate.getSQLState());
        }
    }
}
