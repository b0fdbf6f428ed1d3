package plant;

public class Valve {
    public String state() { return "Valve"; }
    String seal() { return "Valve"; }
}
