//! jar: gson.jar from libgoogle-gson-java

import java.util.*;

/** Gson binds a tree of objects to JSON and back, by reflection. */
public class Gson {
    enum Status { ONLINE, DEGRADED, OFFLINE }

    static class Reading {
        long time;
        int value;
        boolean valid;
    }

    static class Device {
        String name;
        Status status;
        int[] ports;
        List<Reading> readings = new ArrayList<>();
        Map<String, String> labels = new LinkedHashMap<>();
    }

    static class Site {
        List<Device> devices = new ArrayList<>();
    }

    public static void main(String[] args) {
        Random random = new Random(17);
        Site site = new Site();
        for (int i = 0; i < 40; i++) {
            Device device = new Device();
            device.name = "device \"" + i + "\"";
            device.status = Status.values()[random.nextInt(3)];
            device.ports = new int[] {22, 1024 + random.nextInt(60000)};
            for (int n = random.nextInt(4); n >= 0; n--) device.labels.put("label" + n, "room " + random.nextInt(99));
            for (int n = random.nextInt(12); n >= 0; n--) {
                Reading reading = new Reading();
                reading.time = 1_700_000_000_000L + random.nextInt(1_000_000);
                reading.value = random.nextInt(2000) - 500;
                reading.valid = random.nextInt(9) > 0;
                device.readings.add(reading);
            }
            site.devices.add(device);
        }
        com.google.gson.Gson gson = new com.google.gson.Gson();
        String text = "";
        for (int round = 0; round < 250; round++) site = gson.fromJson(text = gson.toJson(site), Site.class);
        System.out.println(text.length() + " " + text.hashCode());
    }
}
