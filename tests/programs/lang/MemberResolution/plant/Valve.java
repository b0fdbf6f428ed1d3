package plant;

public class Valve {
    String state() { return "Valve"; }
    String seal() { return "Valve"; }
}
