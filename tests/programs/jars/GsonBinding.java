//! jar: gson.jar from libgoogle-gson-java

import com.google.gson.*;
import com.google.gson.annotations.*;
import com.google.gson.reflect.TypeToken;
import java.math.BigDecimal;
import java.util.*;

/** Gson binds objects by their fields, annotations and generic signatures. */
public class GsonBinding {
    enum Unit { @SerializedName("°C") CELSIUS, PERCENT }

    record Place(String room, int floor) {}

    static class Series<T> {
        LinkedList<T> values;
    }

    static class Sensor {
        @SerializedName(value = "id", alternate = "serial") final long identifier;
        Unit unit;
        Place place;
        Series<BigDecimal> series;
        TreeMap<String, int[]> limits;
        Set<UUID> peers;
        Date installed;
        Object extra;
        transient String cache = "unset";

        Sensor(long identifier) {
            this.identifier = identifier;
        }
    }

    public static void main(String[] args) {
        Gson gson = new GsonBuilder().setPrettyPrinting().setDateFormat("yyyy-MM-dd HH:mm").create();
        List<Sensor> sensors = gson.fromJson("""
            [{serial: 9007199254740993, unit: "°C", place: {room: "<hall>", floor: -1}, series: {values: [1.50, 2e3]},
              limits: {b: [2], a: []}, peers: ["123e4567-e89b-12d3-a456-426614174000"],
              installed: "2024-02-29 12:30", extra: {deep: [1, true, null]}}]
            """, new TypeToken<List<Sensor>>() {}.getType());
        Sensor sensor = sensors.get(0);
        System.out.println(sensor.cache + " " + sensor.series.values.getLast().scale() + " " + sensor.installed.getTime());
        System.out.println(gson.toJson(sensors));
        for (String broken : List.of("{id: 1.5}", "{place: []}", "{id: 1")) {
            try {
                gson.fromJson(broken, Sensor.class);
            } catch (JsonParseException expected) {
                System.out.println(expected.getMessage());
            }
        }
    }
}
