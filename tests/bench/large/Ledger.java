//! jar: h2.jar from libh2-java
//! other-args: 29 цех
//! other-args: "select upper(site), count(distinct meter), avg(kwh) from meter m join reading r on r.meter = m.id where minute_of > ? and minute_of <= ? and kwh > 9 group by site having count(*) > 2 order by 3 desc"

import java.sql.*;
import java.util.Random;

/** Keeps meter readings in H2, and totals them by site. */
public class Ledger {
    static final String TOTALS = "select site, count(*), sum(kwh) from reading r join meter m on r.meter = m.id"
        + " where minute_of between ? and ? group by site order by site";

    public static void main(String[] args) throws Exception {
        if (args.length == 0) args = new String[] {"7", "site", TOTALS};
        Random random = new Random(Long.parseLong(args[0]));
        String site = args[1], query = args[2];
        try (Connection db = DriverManager.getConnection("jdbc:h2:mem:ledger"); Statement sql = db.createStatement()) {
            sql.execute("create table meter(id int primary key, site varchar(20))");
            sql.execute("create table reading(id int primary key, meter int references meter(id), minute_of int, kwh decimal(9,3))");
            sql.execute("create index by_minute on reading(minute_of)");
            for (int id = 0; id < 40; id++) sql.execute("insert into meter values(" + id + ", '" + site + id % 7 + "')");
            db.setAutoCommit(false);
            PreparedStatement insert = db.prepareStatement("insert into reading values(?, ?, ?, ?)");
            PreparedStatement totals = db.prepareStatement(query);
            long digest = 0;
            for (int id = 0; id < 4000; id++) {
                insert.setInt(1, id);
                insert.setInt(2, random.nextInt(40));
                insert.setInt(3, id / 3);
                insert.setBigDecimal(4, java.math.BigDecimal.valueOf(random.nextInt(90000), 3));
                insert.executeUpdate();
                if (id % 100 < 99) continue;
                db.commit();
                totals.setInt(1, id / 3 - 100);
                totals.setInt(2, id / 3);
                try (ResultSet rows = totals.executeQuery()) {
                    while (rows.next()) digest = digest * 31 + (rows.getString(1) + rows.getInt(2) + rows.getBigDecimal(3)).hashCode();
                }
                sql.executeUpdate("update reading set kwh = kwh + 1 where id = " + random.nextInt(id));
            }
            System.out.println(digest);
        }
    }
}
