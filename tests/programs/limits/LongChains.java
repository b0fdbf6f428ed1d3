//! vm: -Xmx8m

/** The collector follows a long list and a wide tree without a stack to match. */
public class LongChains {
    static class Node { Node first, second; }

    public static void main(String[] args) {
        Node chain = null;
        for (int i = 0; i < 60_000; i++) {
            Node node = new Node();
            // Whichever field the collector follows first, half of the leaves wait.
            node.first = i % 2 == 0 ? chain : new Node();
            node.second = i % 2 == 0 ? new Node() : chain;
            chain = node;
        }
        Object[] wide = new Object[30_000];
        for (int i = 0; i < wide.length; i++) wide[i] = new Object[] {new int[] {i}};
        System.gc();
        long length = 0, sum = 0;
        for (; chain != null; length++) chain = length % 2 == 0 ? chain.second : chain.first;
        for (Object element : wide) sum += ((int[]) ((Object[]) element)[0])[0];
        System.out.println(length + " " + sum);
    }
}
