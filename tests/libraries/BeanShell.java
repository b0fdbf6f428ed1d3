//! jar: bsh.jar from libbsh-java

import bsh.Interpreter;

public class BeanShell {
    static final String SCRIPT = """
        mean(values) { total = 0.0; for (value : values) total += value; return total / values.length; }
        counts = new TreeMap();
        for (word : "on off on".split(" ")) counts.put(word, counts.containsKey(word) ? counts.get(word) + 1 : 1);
        alarm = new Runnable() { run() { System.out.println(counts + " " + Math.round(mean(readings))); } };
        """;

    public static void main(String[] args) throws Exception {
        Interpreter shell = new Interpreter();
        shell.set("readings", new double[] {4.5, 9, 12});
        shell.eval(SCRIPT);
        ((Runnable) shell.get("alarm")).run();
    }
}
