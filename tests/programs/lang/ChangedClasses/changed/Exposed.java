package changed;

public class Exposed {}
