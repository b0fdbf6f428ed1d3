/** Which method a call selects: defaults, super calls, bridges, private and static methods. */
public class Dispatch {
    interface Root { default String who() { return "Root" + secret(); } private String secret() { return "!"; } }
    interface Left extends Root { default String who() { return "Left"; } static String who(int n) { return "s"; } }
    interface Right extends Root {}
    interface Again extends Left { String who(); }
    static class OnlyRight implements Right {}
    static class Diamond implements Right, Left {}
    static class Explicit implements Left, Right { public String who() { return Left.super.who() + "Explicit"; } }
    static class Unrelated { public String who() { return "Unrelated"; } }
    static class ClassWins extends Unrelated implements Again {}
    abstract static class Partial implements Again { String ask() { return who(); } }
    static class Complete extends Partial { public String who() { return "Complete"; } }
    static class Inherits extends OnlyRight implements Left { public String who() { return super.who() + "?"; } }

    static class Base<T> {
        String field = "base";
        private String hidden() { return "Base.hidden"; }
        static String fixed() { return "Base.fixed"; }
        Object make(T value) { return hidden(); }
    }

    static class Sub extends Base<String> {
        String field = "sub";
        String hidden() { return "Sub.hidden"; }
        static String fixed() { return "Sub.fixed"; }
        @Override String make(String value) { return value + super.make(value); }
    }

    static String pick(long value) { return "long"; }
    static String pick(Integer value) { return "Integer"; }
    static String pick(Object... values) { return "varargs" + values.length; }

    public static void main(String[] args) {
        Root[] roots = {
            new OnlyRight(), new Diamond(), new Explicit(), new ClassWins(), new Complete(), new Inherits()};
        for (Root root : roots) System.out.println(root.who() + " " + root.equals(root));
        Base<String> base = new Sub();
        System.out.println(base.make("bridge ") + " " + base.field + " " + ((Sub) base).field + " " + Sub.fixed());
        System.out.println(new Complete().ask() + " " + Left.who(0) + " " + pick(1) + pick((Integer) 1) + pick());
        Digest digest = new Digest();
        for (int i = 0; i < 1200; i++) digest.add(roots[i % roots.length].who());
        digest.print("hot");
    }
}
