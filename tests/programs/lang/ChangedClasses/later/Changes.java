interface Wired { default String link() { return "wire"; } }
interface ShortRange extends Radio { default String link() { return "near"; } }
interface Faint extends Signal { String signal(); }

class Gauge { int value() { return 7; } }
class Bulb { protected int value() { return 7; } }
class Vault { private int value() { return 7; } }
class Constant { static int value() { return 7; } }

class Coarse implements Readout { public int value() { return 2; } }
interface WasClass { int size(); }
class WasInterface { public int size() { return 2; } }

class Makers {
    static WasClass wasClass() { return () -> 1; }
    static WasInterface wasInterface() { return new WasInterface(); }
}

class Derived extends Base { Derived(int unused) {} }

sealed interface Club permits Invited {}
final class Invited implements Club {}
