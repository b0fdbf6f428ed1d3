//! jar: jackson-databind.jar from libjackson2-databind-java
//! jar: jackson-core.jar from libjackson2-core-java
//! jar: jackson-annotations.jar from libjackson2-annotations-java

import com.fasterxml.jackson.annotation.*;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.*;
import java.math.BigDecimal;
import java.net.URI;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicLong;

/** Jackson inspects beans, records and library classes, and makes them by reflection. */
public class Jackson {
    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
    @JsonSubTypes(@JsonSubTypes.Type(value = Relay.class, name = "relay"))
    interface Device {}

    record Relay(@JsonProperty("pin") int number, TimeUnit unit) implements Device {}

    public static class Site {
        public List<Device> devices;
        public ConcurrentSkipListMap<UUID, BigDecimal> loads;
        public PriorityQueue<Integer> queue;
        public Deque<Character> letters;
        public EnumMap<Thread.State, byte[]> states;
        public URI home;
        public Locale locale;
        public AtomicLong count;
        public Map.Entry<String, Float> entry;
        private Date since;

        public Date getSince() { return since; }
        public void setSince(Date since) { this.since = since; }
    }

    public static void main(String[] args) throws Exception {
        ObjectMapper mapper = new ObjectMapper().disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS);
        List<Site> sites = mapper.readValue("""
            [{"devices": [{"kind": "relay", "pin": 4, "unit": "DAYS"}], "queue": [3, 1], "letters": ["é"], "count": 7,
              "loads": {"123e4567-e89b-12d3-a456-426614174000": 1.50}, "states": {"NEW": "AAEC"}, "entry": {"a": 0.1},
              "home": "urn:site:1", "locale": "nb_NO", "since": "2024-02-29T12:30:00+01:00"}]
            """, new TypeReference<>() {});
        System.out.println(mapper.writeValueAsString(sites));
        System.out.println(mapper.valueToTree(sites).at("/0/devices").toPrettyString());
        System.out.println(mapper.writeValueAsString(new IntSummaryStatistics()).length());
        System.out.println(mapper.readValue("{\"message\": \"stuck\"}", IllegalStateException.class));
        try {
            mapper.readValue("{\"queue\": {}}", Site.class);
        } catch (JacksonException expected) {
            System.out.println(expected.getOriginalMessage());
        }
    }
}
