package changed;

class Exposed {
    public Exposed() {}
}
