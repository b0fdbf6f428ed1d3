import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Writes the pool of characters and the recipes that {@code fulmar.text.MappingTables} describes. */
final class MappingPool {
    private static final int NEW = 0;
    private static final int COPY = 1;
    private static final int UNMAPPED = 2;
    private static final int END = 3;
    private static final int KIND_BITS = 2;
    private static final int PAGE_CHARS = 16 * 1024;
    private static final int BLOCK_CHARS = 128;
    private static final char NO_CHARACTER = '\ufffd';

    /** Shorter runs cost less in the pool than in a recipe. */
    private static final int SHORTEST_COPY = 4;
    private static final int SHORTEST_UNMAPPED = 2;
    private static final int MOST_CANDIDATES = 16;

    /** Where a class's recipe is, and all the resources that following it reads. */
    record Recipe(int place, Set<String> resources) {}

    private final StringBuilder pool = new StringBuilder();
    /** Where each run of {@link #SHORTEST_COPY} characters starts in the pool. */
    private final Map<String, List<Integer>> starts = new HashMap<>();
    private final List<ByteArrayOutputStream> recipePages = new ArrayList<>(List.of(new ByteArrayOutputStream()));

    private ByteArrayOutputStream recipe;
    private Set<String> resources;
    private int ownStart;
    private int copyEnd;

    Recipe add(List<String> tables) {
        recipe = new ByteArrayOutputStream();
        resources = new TreeSet<>();
        copyEnd = 0;
        number(tables.size());
        ownStart = pool.length();
        number(ownStart);
        tables.forEach(this::addTable);
        if (recipePages.get(recipePages.size() - 1).size() + recipe.size() > Extract.PAGE_BYTES / 2) {
            recipePages.add(new ByteArrayOutputStream());
        }
        int page = recipePages.size() - 1;
        int place = page << Character.SIZE | recipePages.get(page).size();
        recipePages.get(page).writeBytes(recipe.toByteArray());
        resources.add("charsets/recipes/" + page);
        return new Recipe(place, resources);
    }

    void write(Extract output) throws IOException {
        for (int page = 0; page < recipePages.size(); page++) {
            output.resource("charsets/recipes/" + page, recipePages.get(page).toByteArray());
        }
        pool.setLength(Math.floorDiv(pool.length() + BLOCK_CHARS - 1, BLOCK_CHARS) * BLOCK_CHARS);
        for (int start = 0; start < pool.length(); start += PAGE_CHARS) {
            int count = Math.min(PAGE_CHARS, pool.length() - start);
            byte[] low = new byte[count];
            byte[] high = new byte[count];
            for (int i = 0; i < count; i++) {
                int step = pool.charAt(start + i) - (i % BLOCK_CHARS == 0 ? 0 : pool.charAt(start + i - 1));
                low[i] = (byte) step;
                high[i] = (byte) (step >> Byte.SIZE);
            }
            output.resource("charsets/low/" + start / PAGE_CHARS, low);
            output.resource("charsets/high/" + start / PAGE_CHARS, high);
        }
    }

    private void addTable(String table) {
        int newCount = 0;
        for (int at = 0; at < table.length();) {
            int unmapped = 0;
            while (at + unmapped < table.length() && table.charAt(at + unmapped) == NO_CHARACTER) {
                unmapped++;
            }
            int source = bestSource(table, at);
            int copied = source < 0 ? 0 : commonLength(table, at, source);
            if (unmapped < SHORTEST_UNMAPPED && copied < SHORTEST_COPY) {
                append(table.charAt(at++));
                newCount++;
                continue;
            }
            piece(NEW, newCount);
            newCount = 0;
            if (copied > unmapped && copied >= SHORTEST_COPY) {
                piece(COPY, copied);
                int distance = source - copyEnd;
                number(distance << 1 ^ distance >> Integer.SIZE - 1);
                copyEnd = source + copied;
                use(source);
                use(copyEnd - 1);
                at += copied;
            } else {
                piece(UNMAPPED, unmapped);
                at += unmapped;
            }
        }
        piece(NEW, newCount);
        number(END);
    }

    /** The start of the longest copy, or -1. Of equals it is the nearest to the last copy. */
    private int bestSource(String table, int at) {
        List<Integer> candidates = starts.getOrDefault(table.substring(at, Math.min(at + SHORTEST_COPY, table.length())), List.of());
        int best = -1;
        int longest = 0;
        for (int source : candidates) {
            int length = commonLength(table, at, source);
            if (length > longest || length == longest && Math.abs(source - copyEnd) < Math.abs(best - copyEnd)) {
                best = source;
                longest = length;
            }
        }
        return best;
    }

    /** At most a page's worth, so that a copy's two ends show which pages it reads. */
    private int commonLength(String table, int at, int source) {
        int limit = Math.min(PAGE_CHARS, Math.min(table.length() - at, pool.length() - source));
        int length = 0;
        while (length < limit && table.charAt(at + length) == pool.charAt(source + length)) {
            length++;
        }
        return length;
    }

    private void append(char character) {
        if (pool.length() == ownStart || pool.length() % PAGE_CHARS == 0) {
            use(pool.length());
        }
        int start = pool.append(character).length() - SHORTEST_COPY;
        if (start >= 0) {
            List<Integer> known = starts.computeIfAbsent(pool.substring(start), absent -> new ArrayList<>());
            if (known.size() < MOST_CANDIDATES) {
                known.add(start);
            }
        }
    }

    private void use(int position) {
        resources.add("charsets/low/" + position / PAGE_CHARS);
        resources.add("charsets/high/" + position / PAGE_CHARS);
    }

    private void piece(int kind, int length) {
        if (length > 0) {
            number(length << KIND_BITS | kind);
        }
    }

    /** In LEB128. */
    private void number(int value) {
        for (; value >= 0x80; value >>>= 7) {
            recipe.write(value | 0x80);
        }
        recipe.write(value);
    }
}
