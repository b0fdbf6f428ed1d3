//! stats default eager: jit.traces_compiled > 0
/** A subclass that is loaded while a trace relies on there being none. */
public class LateSubclass {
    static class Shape { int sides() { return 3; } }
    static class Square extends Shape { @Override int sides() { return 4; } }
    interface Source { int next(); }
    static class Ones implements Source { public int next() { return 1; } }
    static class Twos implements Source { public int next() { return 2; } }
    static class Worker { int work(int i) { return step(i) + step(i + 1); } int step(int i) { return i; } }
    static class Slacker extends Worker { @Override int step(int i) { return 0; } }
    static class Leaf { int depth() { return 0; } }
    static class Twig extends Leaf { @Override int depth() { return 1; } }
    static class Signal { int level() { return 0; } }
    static class Alarm extends Signal { @Override int level() { return 1; } }

    static Shape shape = new Shape();
    static Leaf leaf = new Leaf();
    static volatile Signal signal = new Signal();
    static volatile int spins;

    /** These hide the subclass from verifiers, which would load it early. */
    static class Late {
        static Object square() { return new Square(); }
        static Object twos() { return new Twos(); }
        static Object slacker() { return new Slacker(); }
        static Object twig() { return new Twig(); }
        static Object alarm() { return new Alarm(); }
    }

    /** The subclass arrives with compiled frames waiting above. */
    static int descend(int depth, boolean change) {
        if (depth == 0) {
            if (change) leaf = (Leaf) Late.twig();
            return 0;
        }
        return leaf.depth() + descend(depth - 1, change) + leaf.depth();
    }

    /** Nothing overrides `sides` yet, so it is inlined without a look at the receiver's class. */
    //! ir: inlined has no 'call Method' unless -Xjitexclude:LateSubclass$Shape.sides
    //! ir: inlined body has 2 guard
    static int inlined(Shape[] shapes) {
        int sum = 0;
        for (Shape each : shapes) sum += each.sides();
        return sum;
    }

    /** Now something does. One class guard serves both calls. */
    //! ir: guarded body has 1 '-> speculation' unless -Xjitdisable:guards
    static int guarded(Shape[] shapes) {
        int sum = 0;
        for (Shape each : shapes) sum += each.sides() * each.sides();
        return sum;
    }

    public static void main(String[] args) throws InterruptedException {
        Shape[] shapes = new Shape[1000];
        java.util.Arrays.fill(shapes, shape);
        System.out.println(inlined(shapes));
        int sum = 0;
        for (int i = 0; i < 4000; i++) {
            sum += shape.sides();
            if (i == 3000) shape = (Shape) Late.square();
            sum += shape.sides();
        }
        System.out.println(sum);
        System.out.println(guarded(shapes));
        Source source = new Ones();
        for (int i = 0; i < 4000; i++) {
            if (i == 3000) source = (Source) Late.twos();
            sum += source.next() + (source instanceof Ones ? 10 : 20);
        }
        System.out.println(sum);
        Worker worker = new Worker();
        for (int i = 0; i < 4000; i++) sum += (i == 3000 ? worker = (Worker) Late.slacker() : worker).work(i);
        System.out.println(sum);
        for (int i = 0; i < 200; i++) sum += descend(20, i == 190);
        System.out.println(sum);

        Thread watcher = new Thread(() -> { while (signal.level() == 0) spins++; });
        watcher.start();
        while (spins < 5000) Thread.sleep(1);
        signal = (Signal) Late.alarm();
        watcher.join();
        System.out.println("the watcher saw the alarm");
    }
}
