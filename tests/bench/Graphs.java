import java.util.*;

/** Shortest paths, a spanning forest and strong components, on node and edge objects in collections. */
public class Graphs {
    static final class Node {
        final List<Edge> edges = new ArrayList<>();
        Node leader;
        int order, lowest;
        boolean onStack;

        Node root() { return leader == this ? this : (leader = leader.root()); }
    }

    record Edge(Node from, Node to, int weight) {}

    record Visit(Node node, long distance) implements Comparable<Visit> {
        public int compareTo(Visit other) { return Long.compare(distance, other.distance); }
    }

    final List<Node> nodes = new ArrayList<>();
    private final Deque<Node> stack = new ArrayDeque<>();
    private int visited, components;

    Graphs(int size, Random random) {
        for (int i = 0; i < size; i++) nodes.add(new Node());
        for (int i = 0; i < size; i++) {
            for (int degree = random.nextInt(7); degree > 0; degree--) {
                Node to = nodes.get(random.nextInt(4) == 0 ? random.nextInt(size) : (i + random.nextInt(20)) % size);
                nodes.get(i).edges.add(new Edge(nodes.get(i), to, 1 + random.nextInt(1000)));
            }
        }
    }

    long sumOfDistances(Node source) {
        Map<Node, Long> settled = new HashMap<>();
        PriorityQueue<Visit> frontier = new PriorityQueue<>(List.of(new Visit(source, 0)));
        while (!frontier.isEmpty()) {
            Visit visit = frontier.poll();
            if (settled.putIfAbsent(visit.node(), visit.distance()) != null) continue;
            for (Edge edge : visit.node().edges) {
                if (settled.containsKey(edge.to())) continue;
                frontier.add(new Visit(edge.to(), visit.distance() + edge.weight()));
            }
        }
        long sum = 0;
        for (long distance : settled.values()) sum += distance;
        return sum;
    }

    long spanningWeight() {
        List<Edge> edges = new ArrayList<>();
        for (Node node : nodes) {
            node.leader = node;
            edges.addAll(node.edges);
        }
        edges.sort(Comparator.comparingInt(Edge::weight));
        long weight = 0;
        for (Edge edge : edges) {
            Node a = edge.from().root(), b = edge.to().root();
            if (a != b) weight += edge.weight();
            a.leader = b;
        }
        return weight;
    }

    int strongComponents() {
        for (Node node : nodes) if (node.order == 0) explore(node);
        return components;
    }

    private void explore(Node node) {
        node.order = node.lowest = ++visited;
        node.onStack = true;
        stack.push(node);
        for (Edge edge : node.edges) {
            if (edge.to().order == 0) explore(edge.to());
            if (edge.to().onStack) node.lowest = Math.min(node.lowest, edge.to().lowest);
        }
        if (node.lowest != node.order) return;
        components++;
        while (node.onStack) stack.pop().onStack = false;
    }

    public static void main(String[] args) {
        Random random = new Random(11);
        long distances = 0, weights = 0, components = 0;
        for (int round = 0; round < 50; round++) {
            Graphs graph = new Graphs(1500, random);
            for (int source = 0; source < 5; source++) distances += graph.sumOfDistances(graph.nodes.get(source * 300));
            weights += graph.spanningWeight();
            components += graph.strongComponents();
        }
        System.out.println(distances + " " + weights + " " + components);
    }
}
