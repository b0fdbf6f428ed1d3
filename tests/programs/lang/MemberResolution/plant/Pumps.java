package plant;

public class Pumps {
    public interface Rated {
        default String rated() { return "Rated"; }
        default String disputed() { return "Rated"; }
    }

    public static class Pump implements Rated {
        String local() { return "Pump"; }
        String hidden() { return "Pump"; }
        String shared() { return "Pump"; }
    }

    /** Each method is made to call its namesake through `super`, naming `Pump`. */
    public static class Booster extends depot.Stage {
        public native String local();
        public native String hidden();
        public native String shared();
        public native String rated();
        public native String disputed();
    }
}
