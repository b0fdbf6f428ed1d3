//! stdout: classes: java.lang.UnsupportedOperationException: Fulmar does not support defining classes at run time
//! stdout: JNI: java.lang.UnsatisfiedLinkError: 'void Unsupported.blink()'
//! stdout: module: java.lang.NoClassDefFoundError: java/awt/Point (Fulmar's class library lacks the module java.desktop)
//! stdout: array: java.lang.NoClassDefFoundError: [Ljava/awt/Point; (Fulmar's class library lacks the module java.desktop)
//! stdout: dropped: java.lang.NoClassDefFoundError: java.util.Timer was not packed: add --keep java.util.Timer to fulmar-dx
//! stdout: kept: nothing thrown
//! pack: --keep java.util.Observable

/** What the VM cannot do, and what the packer could not foresee, throws an error that names the cause. */
public class Unsupported extends ClassLoader {
    static native void blink();

    /** A class that is only loaded is taken to be one of the inputs. */
    static void load(String simpleName) {
        try {
            Class.forName(String.join(".", "java", "util", simpleName));
        } catch (ReflectiveOperationException wrong) {
            throw new AssertionError(wrong);
        }
    }

    public static void main(String[] args) {
        Faults.show("classes", () -> new Unsupported().defineClass("A", new byte[9], 0, 9));
        Faults.show("JNI", Unsupported::blink);
        Faults.show("module", () -> new java.awt.Point());
        Faults.show("array", () -> System.out.println(new java.awt.Point[1].length));
        Faults.show("dropped", () -> load("Timer"));
        Faults.show("kept", () -> load("Observable"));
    }
}
