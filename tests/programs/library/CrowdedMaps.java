import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;

/** A crowded bucket becomes a tree, which orders its keys only if their class is comparable to itself. */
public class CrowdedMaps {
    private static final int KEYS = 40;
    private static int comparisons;

    private static class Colliding {
        final int number;

        Colliding(int number) {
            this.number = number;
        }

        int compare(Object other) {
            comparisons++;
            return number - ((Colliding) other).number;
        }

        @Override public int hashCode() { return 0; }
        @Override public boolean equals(Object other) { return other instanceof Colliding it && it.number == number; }
    }

    private static class Ordered extends Colliding implements Comparable<Ordered> {
        Ordered(int number) { super(number); }
        @Override public int compareTo(Ordered other) { return compare(other); }
    }

    private static final class Heir extends Ordered {
        Heir(int number) { super(number); }
    }

    private static final class Generic<T> extends Colliding implements Comparable<Generic<T>> {
        Generic(int number) { super(number); }
        @Override public int compareTo(Generic<T> other) { return compare(other); }
    }

    private static final class Foreign extends Colliding implements Comparable<String> {
        Foreign(int number) { super(number); }
        @Override public int compareTo(String other) { return compare(other); }
    }

    public static void main(String[] args) {
        // A long whose halves are equal hashes to 0, as null does.
        List<IntFunction<Object>> kinds = List.of(i -> (long) i << 32 | i, i -> "\0".repeat(i),
                Colliding::new, Ordered::new, Heir::new, Generic::new, Foreign::new);
        for (IntFunction<Object> kind : kinds) {
            exercise(new HashMap<>(), kind);
            exercise(new LinkedHashMap<>(), kind);
            exercise(new ConcurrentHashMap<>(), kind);
        }
    }

    private static void exercise(Map<Object, Integer> map, IntFunction<Object> kind) {
        comparisons = 0;
        for (int i = 0; i < KEYS; i++) {
            map.put(kind.apply(i * 7 % KEYS), i);
        }
        List<Object> results = new ArrayList<>(List.of(map.get(kind.apply(21)), map.containsKey(new Colliding(KEYS))));
        if (!(map instanceof ConcurrentHashMap)) {
            results.add(map.get(null));
            results.add(map.containsKey(null));
            results.add(map.computeIfAbsent(null, absent -> -1));
            results.add(map.merge(null, -2, Integer::sum));
            results.add(map.remove(kind.apply(3)));
            results.add(map.remove(null));
        }
        Attempts.print(map.getClass().getSimpleName(), results, map.size(), comparisons > 0);
    }
}
