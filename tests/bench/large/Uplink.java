//! jar: jackson-databind.jar from libjackson2-databind-java
//! jar: jackson-core.jar from libjackson2-core-java
//! jar: jackson-annotations.jar from libjackson2-annotations-java
//! jar: slf4j-api.jar from libslf4j-java
//! jar: logback-classic.jar from liblogback-java
//! jar: logback-core.jar from liblogback-java
//! other-args: 41 'котёл "%2$d"\%1$x' 7

import ch.qos.logback.classic.*;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.OutputStreamAppender;
import com.fasterxml.jackson.databind.*;
import java.io.OutputStream;
import java.time.Instant;
import java.util.*;
import java.util.zip.*;

/** Writes batches of samples as JSON with Jackson, reads them back, and logs each with Logback. */
public class Uplink {
    public static class Sample { public String sensor; public double value; public String at; public Map<String, String> tags = new TreeMap<>(); }
    public static class Batch { public int number; public List<Sample> samples = new ArrayList<>(); }

    public static void main(String[] args) throws Exception {
        if (args.length == 0) args = new String[] {"3", "bus%d/probe%02d", "10"};
        Random random = new Random(Long.parseLong(args[0]));
        String sensorFormat = args[1];
        int batchSize = Integer.parseInt(args[2]);
        CheckedOutputStream sink = new CheckedOutputStream(OutputStream.nullOutputStream(), new CRC32());
        Logger log = (Logger) org.slf4j.LoggerFactory.getLogger("uplink");
        PatternLayoutEncoder encoder = new PatternLayoutEncoder();
        encoder.setContext(log.getLoggerContext());
        encoder.setPattern("%-5level %logger - %msg%n");
        encoder.start();
        OutputStreamAppender<ILoggingEvent> appender = new OutputStreamAppender<>();
        appender.setContext(log.getLoggerContext());
        appender.setEncoder(encoder);
        appender.setOutputStream(sink);
        appender.start();
        log.setAdditive(false);
        log.addAppender(appender);
        ObjectMapper mapper = new ObjectMapper();
        for (int number = 0; number < 600; number++) {
            Batch batch = new Batch();
            batch.number = number;
            for (int i = 0; i < batchSize; i++) {
                Sample sample = new Sample();
                sample.sensor = String.format(sensorFormat, i % 3, i);
                sample.value = random.nextInt(100000) / 100.0;
                sample.at = Instant.ofEpochSecond(1700000000L + number * 60 + i).toString();
                sample.tags.put("unit", i % 2 == 0 ? "°C" : "kPa");
                batch.samples.add(sample);
            }
            byte[] wire = mapper.writeValueAsBytes(batch);
            Batch back = mapper.readValue(wire, Batch.class);
            double most = back.samples.stream().mapToDouble(it -> it.value).max().orElseThrow();
            log.info("batch {} of {} bytes, most {}, first at {}", back.number, wire.length, most, Instant.parse(back.samples.get(0).at).getEpochSecond());
            sink.write(mapper.readTree(wire).at("/samples/3").toString().getBytes("UTF-8"));
        }
        System.out.println(sink.getChecksum().getValue());
    }
}
