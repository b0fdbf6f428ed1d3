import static java.util.stream.Collectors.*;

import java.util.*;
import java.util.function.*;
import java.util.stream.*;

/** Reports on a list of orders, written with closures, streams and collectors. */
public class Streams {
    enum Region { NORTH, SOUTH, EAST, WEST }
    record Line(String product, int quantity, long cents) { long total() { return quantity * cents; } }

    record Order(int id, String customer, Region region, List<Line> lines) {
        long total() { return lines.stream().mapToLong(Line::total).sum(); }
    }

    static Order invent(int id, Random random) {
        List<Line> lines = Stream.generate(() -> random.nextInt(40))
            .limit(1 + random.nextInt(5))
            .map(product -> new Line("product " + product, 1 + random.nextInt(9), 99 + 50L * product))
            .toList();
        return new Order(id, "customer " + random.nextInt(150), Region.values()[random.nextInt(4)], lines);
    }

    static List<Object> report(List<Order> orders, long threshold) {
        Predicate<Order> large = order -> order.total() > threshold;
        Map<Region, Long> revenue = orders.stream()
            .collect(groupingBy(Order::region, TreeMap::new, summingLong(Order::total)));
        Map<String, Integer> sold = orders.stream()
            .flatMap(order -> order.lines().stream())
            .collect(toMap(Line::product, Line::quantity, Integer::sum));
        String best = sold.entrySet().stream()
            .sorted(Map.Entry.<String, Integer>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
            .limit(5)
            .map(Map.Entry::getKey)
            .collect(joining(", "));
        long customers = orders.stream()
            .filter(large.and(order -> order.region() != Region.WEST))
            .map(Order::customer)
            .distinct()
            .count();
        LongUnaryOperator price = Stream.<LongUnaryOperator>of(c -> c * 9 / 10, c -> c + 495, c -> c - c % 5)
            .reduce(LongUnaryOperator.identity(), LongUnaryOperator::andThen);
        long quoted = LongStream.range(threshold, threshold + 2000).map(price).filter(c -> c % 3 == 0).sum();
        int first = orders.stream().filter(large.negate()).findFirst().map(Order::id).orElse(-1);
        return List.of(revenue.toString(), best, customers, quoted, first);
    }

    public static void main(String[] args) {
        Random random = new Random(5);
        List<Order> orders = IntStream.range(0, 1000).mapToObj(id -> invent(id, random)).collect(toList());
        int hash = 0;
        for (int round = 0; round < 250; round++) hash = 31 * hash + report(orders, 5000 + 100 * round).hashCode();
        System.out.println(hash + " " + report(orders, 20000));
    }
}
