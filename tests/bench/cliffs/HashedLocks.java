// Locks on objects that have an identity hash, among ones that have none.
public class HashedLocks {
    int count;

    synchronized void add(int amount) { count += amount; }

    public static void main(String[] args) {
        HashedLocks[] counters = new HashedLocks[8];
        for (int i = 0; i < counters.length; i++) {
            counters[i] = new HashedLocks();
            if (i % 4 != 0) counters[i].hashCode();
        }
        for (int i = 0; i < 500000; i++) counters[i & 7].add(i);
        for (HashedLocks counter : counters) System.out.println(counter.count);
    }
}
