//! stats default eager: jit.traces_compiled > 0
//! ir: main has some '-> speculation'
//! ir: main has some 'call Indirect'

/** Call sites that see one receiver, then two, then many, through classes and interfaces. */
public class Megamorphic {
    interface Named { default int name() { return 100; } }
    interface Sized { long size(long unit); double weight(); }

    abstract static class Animal implements Named, Sized {
        abstract int legs();
        int twice() { return 2 * legs(); }
        public long size(long unit) { return unit * legs(); }
        public double weight() { return 0.5; }
    }

    static class Ant extends Animal { int legs() { return 6; } }
    static class Bee extends Ant { public int name() { return 2; } }
    static class Cat extends Animal { int legs() { return 4; } public double weight() { return 4.25; } }
    static class Dog extends Cat { int twice() { return super.twice() + 1; } }
    static class Eel extends Animal { int legs() { return 0; } public long size(long unit) { return -unit; } }
    static class Fox extends Dog { public int name() { return super.name() + 6; } }
    static class Gnu extends Animal { synchronized int legs() { return 5; } }
    static class Hen extends Animal { int legs() { int n = 0; for (int i = 0; i < 2; i++) n++; return n; } }
    static class Ibis extends Hen { public double weight() { throw new IllegalStateException(); } }
    record Box(double weight) implements Sized { public long size(long unit) { return unit << 33; } }

    public static void main(String[] args) {
        Animal[] animals = {
            new Ant(), new Bee(), new Cat(), new Dog(), new Eel(), new Fox(), new Gnu(), new Hen(), new Ibis(), null};
        Digest digest = new Digest();
        for (int kinds = 1; kinds <= animals.length; kinds++) {
            for (int i = 0; i < 600; i++) {
                Animal animal = animals[i * 11 % kinds];
                Named named = animal;
                Sized sized = i % 5 == 0 && kinds > 4 ? new Box(i) : animal;
                try {
                    digest.add(animal.twice() + named.name() + sized.size(0x100000000L + i));
                    digest.add(sized.weight());
                } catch (IllegalStateException | NullPointerException e) {
                    digest.add(e.getClass().getName());
                }
            }
            digest.print(kinds + " kinds");
        }
        Object[] things = {"text", 1, 2L, 3.0, 'c', true, new Box(1), (short) 7};
        for (int i = 0; i < 2000; i++) digest.add(things[i & 7].hashCode() + (things[i % 7].equals(1) ? 1 : 0));
        digest.print("Object's methods");
    }
}
