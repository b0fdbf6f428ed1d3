package shop;

public class Till {
    String count() { return "Till"; }
    protected String audit() { return ", audited"; }
    public String report() { return count(); }

    public static class Open extends Till { @Override public String count() { return "Open"; } }
}
