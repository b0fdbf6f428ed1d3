//! jar: mqtt-client.jar from libmqtt-client-java
//! jar: hawtbuf.jar from libhawtbuf-java
//! jar: hawtdispatch.jar from libhawtdispatch-java
//! jar: hawtdispatch-transport.jar from libhawtdispatch-java
//! jar: jackson-databind.jar from libjackson2-databind-java
//! jar: jackson-core.jar from libjackson2-core-java
//! jar: jackson-annotations.jar from libjackson2-annotations-java
//! jar: slf4j-api.jar from libslf4j-java
//! jar: logback-classic.jar from liblogback-java
//! jar: logback-core.jar from liblogback-java
//! jar: h2.jar from libh2-java
//! other-args: 37 'датчик "A"' 7

import com.fasterxml.jackson.databind.ObjectMapper;
import java.sql.*;
import java.util.*;
import org.fusesource.mqtt.client.*;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Spools readings in H2, publishes them as JSON by MQTT over TLS, and deletes those that the broker has echoed. */
public class MqttGateway {
    public record Reading(int id, String sensor, double value) {}

    public record Batch(int number, List<Reading> readings) {}

    static final Logger LOG = LoggerFactory.getLogger("gateway");
    static final ObjectMapper JSON = new ObjectMapper();
    static final String TOPIC = "site/7/readings";

    public static void main(String[] args) throws Exception {
        if (args.length == 0) args = new String[] {"11", "probe", "12"};
        try (Broker broker = new Broker(); Connection spool = DriverManager.getConnection("jdbc:h2:mem:spool")) {
            spool.createStatement().execute("create table reading(id int auto_increment primary key, sensor varchar(20), val double)");
            BlockingConnection uplink = connect(broker);
            Random random = new Random(Long.parseLong(args[0]));
            long digest = 0;
            for (int number = 1; number <= 60; number++) {
                sample(spool, random, args[1], Integer.parseInt(args[2]));
                uplink.publish(TOPIC, JSON.writeValueAsBytes(new Batch(number, oldest(spool))), QoS.AT_LEAST_ONCE, false);
                Message echo = uplink.receive();
                echo.ack();
                Batch delivered = JSON.readValue(echo.getPayload(), Batch.class);
                int deleted = delete(spool, delivered);
                digest = digest * 31 + delivered.toString().hashCode();
                LOG.debug("delivered {}", delivered);
                if (number % 20 == 0) LOG.info("batch {} on {}: {} readings, digest {}", number, echo.getTopic(), deleted, digest);
            }
            uplink.disconnect();
        }
    }

    static BlockingConnection connect(Broker broker) throws Exception {
        MQTT client = new MQTT();
        client.setHost("tls://127.0.0.1:" + broker.port());
        client.setUseLocalHost(false);
        client.setSslContext(Credentials.ofClient());
        client.setClientId("gateway-7");
        client.setKeepAlive((short) 0);
        client.setConnectAttemptsMax(1);
        client.setReconnectAttemptsMax(0);
        BlockingConnection connection = client.blockingConnection();
        connection.connect();
        connection.subscribe(new Topic[] {new Topic(TOPIC, QoS.AT_MOST_ONCE)});
        return connection;
    }

    static void sample(Connection spool, Random random, String sensor, int probes) throws SQLException {
        try (PreparedStatement insert = spool.prepareStatement("insert into reading(sensor, val) values(?, ?)")) {
            for (int probe = 0; probe < probes; probe++) {
                insert.setString(1, sensor + probe);
                insert.setDouble(2, random.nextInt(4000) / 100.0);
                insert.executeUpdate();
            }
        }
    }

    static List<Reading> oldest(Connection spool) throws SQLException {
        List<Reading> readings = new ArrayList<>();
        try (Statement sql = spool.createStatement(); ResultSet rows = sql.executeQuery("select * from reading order by id limit 10")) {
            while (rows.next()) readings.add(new Reading(rows.getInt(1), rows.getString(2), rows.getDouble(3)));
        }
        return readings;
    }

    static int delete(Connection spool, Batch delivered) throws SQLException {
        try (PreparedStatement delete = spool.prepareStatement("delete from reading where id <= ?")) {
            delete.setInt(1, delivered.readings().stream().mapToInt(Reading::id).max().orElseThrow());
            return delete.executeUpdate();
        }
    }
}
