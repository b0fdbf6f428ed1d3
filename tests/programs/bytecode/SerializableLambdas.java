import java.io.*;
import java.util.*;
import java.util.function.*;

/** Each kind of method handle survives serialization, with what it captured. */
public class SerializableLambdas implements Serializable {
    interface Job extends Function<String, Object>, Serializable {}

    private final char suffix = '!';

    private String shout(String text) { return text + suffix; }

    List<Job> jobs(long count, double share) {
        return List.of(text -> text + count + share, text -> shout(text) + count, this::shout, String::length,
            CharSequence::isEmpty, StringBuilder::new, Integer::parseInt);
    }

    public static void main(String[] args) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ObjectOutputStream out = new ObjectOutputStream(bytes);
        List<Job> jobs = new SerializableLambdas().jobs(1L << 33, 0.5);
        for (Job job : jobs) out.writeObject(job);
        out.writeObject(Map.Entry.<String, String>comparingByKey());
        ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()));
        for (int i = 0; i < jobs.size(); i++) System.out.println(((Job) in.readObject()).apply("12"));
        System.out.println(in.readObject() instanceof Comparator);
    }
}
