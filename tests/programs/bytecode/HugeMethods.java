//! generate: HugeMethods$Generator

import java.nio.file.*;
import java.util.function.IntFunction;
import java.util.stream.*;
import javax.tools.ToolProvider;

/** Methods at the class file's limits, and more strings and methods than one dex file holds. */
public class HugeMethods {
    public static void main(String[] args) {
        System.out.println(Huge.crowded(args.length + 3) + " " + Huge.far(3) + " " + Huge.strings());
    }

    /** Replaces {@code Huge}. */
    public static class Generator {
        static String each(int count, String separator, IntFunction<String> text) {
            return IntStream.range(0, count).mapToObj(i -> text.apply(i).replace("#", "" + i)).collect(Collectors.joining(separator));
        }

        /** Keeps 700 registers live, and uses each in instructions that can name only 16 or 256. */
        static String crowded() {
            return "int field; long wide; static long sum(" + each(85, ",", i -> "int a#, long b#") + ") {"
                + "  return " + each(85, "+", i -> "(a# < a0 ? -b# : b# * a#)") + "; }"
                + "static String crowded(int n) {"
                + each(100, "", i -> "int i# = n * #; long l# = i# * 9999L; double d# = l# / 7.0; Object o# = new Huge(); byte[] b# = {1, 2, #};")
                + "for (int round = 0; round < n; round++) {"
                + each(100, "", i -> ("Huge h# = (Huge) o#; h#.wide += l@; i# += h#.field++ + 1000 + b#[round]; l# ^= (long) d@ << i#;"
                    + "try { d# = Math.max(d#, l@ / (i# % 3)); } catch (ArithmeticException e) { b#[1] = (byte) -i@; }"
                    + "if (i# > i@ && o@ instanceof Huge) synchronized (o#) { o@ = h#; }").replace("@", "" + (i * 37 + 1) % 100))
                + "} return sum(" + each(85, ",", i -> "i#, l#") + ") + \" \" + (long) ("
                + each(100, "+", i -> "d# + ((Huge) o#).wide + b#[1]") + "); }";
        }

        /** A loop whose body is too long for a 16-bit branch. */
        static String far() {
            return "static long far(int n) { long a = n, b = 1; for (int i = 0; i < n; i++) { if (i == 1) continue;"
                + each(5800, "", i -> "a = a * " + (0x1234567890abL + i % 50) + "L + b;")
                + "} return a; }";
        }

        static String strings() {
            return each(34, "", c -> ("static class C@ {" + each(2000, "", i -> "static String m#() { return \"@ #\"; }")
                    + "static int all() { return " + each(20, "+", i -> "m" + (100 * i + 99) + "().hashCode()") + "; } }").replace("@", "" + c))
                + "static int strings() { return " + each(34, "^", c -> "C#.all()") + "; }";
        }

        public static void main(String[] args) throws Exception {
            Path source = Path.of(args[0]).resolveSibling("Huge.java");
            Files.writeString(source, "class Huge {" + crowded() + far() + strings() + "}");
            System.exit(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-g", "-d", args[0], source.toString()));
        }
    }
}

class Huge {
    static native String crowded(int n);
    static native long far(int n);
    static native int strings();
}
