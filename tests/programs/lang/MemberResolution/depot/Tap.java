package depot;

public class Tap extends plant.Valves.Gate {
    public String state() { return "Tap"; }
    public String seal() { return "Tap"; }
}
