import java.util.*;
import java.util.stream.Collectors;

/** Makes the common parts of the class library hot, in ways of its own. Other programs are packed with its training file. */
public class Stranger {
    public static void main(String[] args) {
        Random random = new Random(1);
        Map<String, Integer> counts = new HashMap<>();
        List<Object> values = new ArrayList<>();
        for (int i = 0; i < 3000; i++) {
            counts.merge("key " + random.nextInt(700), 1, Integer::sum);
            values.add(i % 2 == 0 ? Long.toHexString(random.nextLong()).toUpperCase(Locale.ROOT) : i * 0.25);
        }
        StringBuilder text = new StringBuilder();
        new TreeMap<>(counts).forEach((key, count) -> text.append(String.format("%s=%3d;", key, count)));
        System.out.println(Arrays.hashCode(text.toString().split(";")));
        System.out.println(values.stream().map(Object::toString).sorted().collect(Collectors.joining()).hashCode());
    }
}
