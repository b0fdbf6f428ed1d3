package plant;

public class Valves {
    public static class Gate extends Valve {
        String state() { return "Gate"; }
        protected String seal() { return "Gate"; }
    }

    public static String asValve(Valve valve) { return valve.state(); }
    public static String asGate(Gate gate) { return gate.state(); }
    public static String asSeal(Valve valve) { return valve.seal(); }
}
