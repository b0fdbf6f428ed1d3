class Vessel implements Limits { static String LIMIT = "Vessel"; }
interface Next { String LIMIT = String.valueOf("Next"); }

class Shell { private Shell() {} Shell(int unused) {} }
class Casing extends Shell { Casing(int unused) { super(unused); } }

interface Loud { default String sound() { return "loud"; } }
