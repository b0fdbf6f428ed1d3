import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Orders languages so that those which spell alike are neighbours, and so compress together. */
final class Kinship {
    private static final int RUN_LENGTH = 4;
    private static final int HASH_BITS = 18;

    /** For each language, the hashes of the short runs of characters in its text. */
    private final Map<String, BitSet> runs = new TreeMap<>();

    private Kinship() {}

    /** Starts with each language as a chain of its own, and keeps joining the two ends that are most alike. */
    static List<String> order(List<Bundle> bundles) {
        Kinship kinship = new Kinship();
        bundles.stream().filter(bundle -> !bundle.language().isEmpty()).forEach(kinship::add);
        Map<String, List<String>> chainOf = new TreeMap<>();
        kinship.runs.keySet().forEach(language -> chainOf.put(language, new ArrayList<>(List.of(language))));
        for (Pair pair : kinship.pairs()) {
            List<String> left = chainOf.get(pair.first);
            List<String> right = chainOf.get(pair.second);
            if (left != right && turnToEnd(left, pair.first) && turnToEnd(right, pair.second)) {
                Collections.reverse(right);
                left.addAll(right);
                right.forEach(language -> chainOf.put(language, left));
            }
        }
        return chainOf.values().iterator().next();
    }

    private record Pair(String first, String second, double likeness) {}

    private void add(Bundle bundle) {
        BitSet hashes = runs.computeIfAbsent(bundle.language(), absent -> new BitSet());
        for (Object value : bundle.entries().values()) {
            String text = value.toString();
            for (int end = RUN_LENGTH; end <= text.length(); end++) {
                hashes.set(text.substring(end - RUN_LENGTH, end).hashCode() * 0x9e3779b1 >>> Integer.SIZE - HASH_BITS);
            }
        }
    }

    /** The most alike first. */
    private List<Pair> pairs() {
        List<Pair> pairs = new ArrayList<>();
        runs.forEach((first, mine) -> runs.forEach((second, theirs) -> {
            if (first.compareTo(second) < 0) {
                BitSet shared = (BitSet) mine.clone();
                shared.and(theirs);
                pairs.add(new Pair(first, second, shared.cardinality() / (1.0 + mine.cardinality() + theirs.cardinality())));
            }
        }));
        pairs.sort(Comparator.comparing(Pair::likeness).reversed());
        return pairs;
    }

    /** Makes the language the last of its chain, unless it is in the middle. */
    private static boolean turnToEnd(List<String> chain, String language) {
        if (chain.get(0).equals(language)) {
            Collections.reverse(chain);
        }
        return chain.get(chain.size() - 1).equals(language);
    }
}
