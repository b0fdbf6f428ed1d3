//! jar: kryo.jar from libkryo-java
//! jar: minlog.jar from libminlog-java
//! jar: objenesis.jar from libobjenesis-java
//! jar: reflectasm.jar from libreflectasm-java
//! jar: asm.jar from libasm-java

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.*;

public class Kryo {
    static class Sensor {
        private String name;
        private double[] history;
        private Map<String, Object> tags = new TreeMap<>();
        private Sensor twin;
    }

    public static void main(String[] args) {
        Sensor sensor = new Sensor();
        sensor.name = "Kühlraum";
        sensor.history = new double[] {4.5, 5.25};
        sensor.tags.put("limits", new ArrayList<>(List.of(2, 8L)));
        sensor.twin = sensor;
        var kryo = new com.esotericsoftware.kryo.Kryo();
        Output wire = new Output(1024);
        kryo.writeClassAndObject(wire, sensor);
        Sensor read = (Sensor) kryo.readClassAndObject(new Input(wire.toBytes()));
        System.out.println(HexFormat.of().formatHex(wire.toBytes()));
        System.out.println(read.name + Arrays.toString(read.history) + read.tags + (read.twin == read));
    }
}
