/** A program can turn assertions on through its loader, for the classes that are not yet initialised. */
public class AssertionStatus {
    static class Before {
        static void check() {
            assert false : "before";
        }
    }

    static class After {
        static void check() {
            assert false : "after";
        }
    }

    public static void main(String[] args) {
        Faults.show("before", Before::check);
        ClassLoader loader = ClassLoader.getSystemClassLoader();
        loader.setDefaultAssertionStatus(true);
        loader.setClassAssertionStatus("Faults", false);
        Faults.show("before", Before::check);
        Faults.show("after", After::check);
        Attempts.print(Faults.class.desiredAssertionStatus(), String.class.desiredAssertionStatus());
        loader.clearAssertionStatus();
        Attempts.print(After.class.desiredAssertionStatus());
    }
}
