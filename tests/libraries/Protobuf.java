//! jar: protobuf.jar from libprotobuf-java

import com.google.protobuf.*;
import java.util.HexFormat;

/** Uses generated messages that come with the library, so it needs no protoc. */
public class Protobuf {
    public static void main(String[] args) throws Exception {
        Struct reading = Struct.newBuilder()
            .putFields("sensor", Value.newBuilder().setStringValue("Kühlraum").build())
            .putFields("value", Value.newBuilder().setNumberValue(21.5).build())
            .build();
        byte[] wire = Any.pack(reading).toByteArray();
        System.out.println(HexFormat.of().formatHex(wire));
        System.out.println(Any.parseFrom(wire).unpack(Struct.class));
        System.out.println(DynamicMessage.parseFrom(Struct.getDescriptor(), reading.toByteString()).getSerializedSize());
        System.out.println(TextFormat.parse("seconds: 1700000000 nanos: 5", Timestamp.class).getSeconds());
    }
}
