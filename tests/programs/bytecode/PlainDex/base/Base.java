package base;

public class Base {
    protected String inherited() { return "inherited"; }
    protected static String shared() { return "shared"; }
}
