/** When classes, interfaces and instances are initialised, and when they are not. */
public class InitializationOrder {
    static int note(String event) { System.out.println(event); return 1; }

    interface Plain { int VALUE = note("Plain"); }
    interface WithDefault { int VALUE = note("WithDefault"); default void method() {} }

    static class Parent {
        static final String CONSTANT = "constant";
        static int inherited = note("Parent");
        int field = note("Parent's field");
        Parent() { describe(); }
        void describe() {}
    }

    static class Child extends Parent implements Plain, WithDefault {
        static { note("Child"); }
        int own = 5;
        { note("Child's block"); }
        Child() { this(note("argument")); note("Child()"); }
        Child(int unused) { describe(); }
        @Override void describe() { note("own is " + own); }
    }

    static class Hen { static int value = Egg.value + 1; }
    static class Egg { static int value = Hen.value + 10; }
    static class Throws { static { if (true) throw new IllegalStateException("cause"); } }
    static class Heir extends Throws {}
    static class Errs { static { if (true) throw new AssertionError("an error passes unwrapped"); } }

    public static void main(String[] args) {
        note(Parent.CONSTANT + new Child[1].length + Child.class.getName() + ((Object) args instanceof Child));
        note("inherited " + Child.inherited);
        new Child();
        note("plain " + Plain.VALUE);
        note(Hen.value + " " + Egg.value);
        try {
            new Heir();
        } catch (ExceptionInInitializerError e) {
            note("failed with " + e.getCause());
        }
        Faults.show("again", () -> new Throws());
        Faults.show("heir", () -> new Heir());
        Faults.show("error", () -> new Errs());
    }
}
