//! jar: asm.jar from libasm-java
//! generate: MemberResolution$Generator
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import plant.Pumps;
import plant.Valves;

/** Which member a reference means, where javac would not write it: see the folder `later`, and `Generator`. */
public class MemberResolution {
    interface Call { Object run() throws Throwable; }

    static final Lookup LOOKUP = MethodHandles.lookup();

    static void show(String label, Call call) {
        Object outcome;
        try {
            outcome = call.run();
        } catch (Throwable e) {
            outcome = e.getClass();
        }
        System.out.println(label + ": " + outcome);
    }

    /** Repeats a call until it is compiled. */
    static void showHot(String label, Call call) {
        show(label, call);
        show(label + ", hot", () -> {
            for (int i = 0; i < 300; i++) call.run();
            return call.run();
        });
    }

    static MethodHandle text(Class<?> owner, String name) throws ReflectiveOperationException {
        return LOOKUP.findVirtual(owner, name, methodType(String.class));
    }

    static void fields() {
        show("an interface's field before the superclass's", () -> Tank.LIMIT);
        show("the same, by a handle", () -> LOOKUP.findStaticGetter(Tank.class, "LIMIT", String.class).invoke());
        show("a superclass's field before its interface's", () -> Barrel.LIMIT);
        show("a far interface before the next one", () -> Cistern.LIMIT);
        show("the same, by a handle", () -> LOOKUP.findStaticGetter(Cistern.class, "LIMIT", String.class).invoke());
    }

    static void overriding() {
        showHot("a public method, past a narrower override", () -> Valves.asValve(new depot.Tap()));
        showHot("the narrower override", () -> Valves.asGate(new depot.Tap()));
        showHot("a public method, in the narrower override", () -> Valves.asValve(new Valves.Gate()));
        showHot("a package-private method, past a wider override", () -> Valves.asSeal(new depot.Tap()));
    }

    static void superCalls() {
        showHot("super, to a method that overrides nothing", () -> new Pumps.Booster().local());
        showHot("super, to a private method", () -> new Pumps.Booster().hidden());
        showHot("super, past a static method", () -> new Pumps.Booster().shared());
        showHot("super, to a default below the named class", () -> new Pumps.Booster().rated());
        show("super, to rival defaults below the named class", () -> new Pumps.Booster().disputed());
        show("a private constructor that is only inherited", () -> new Casing());
    }

    static void handles() {
        show("a method beside one with a missing type", () -> text(Meter.class, "read").invoke(new Meter()));
        show("a field beside one with a missing type",
                () -> LOOKUP.findGetter(Meter.class, "unit", String.class).invoke(new Meter()));
        show("a constructor beside one with a missing type",
                () -> LOOKUP.findConstructor(Meter.class, methodType(void.class)).invoke().getClass());
        show("a default beside an abstract method", () -> new Siren().bySpecialHandle());
        show("rival defaults, overridden", () -> text(Horn.class, "sound").invoke(new Klaxon()));
        show("an inherited constructor", () -> LOOKUP.findConstructor(Siren.class, methodType(void.class, int.class)));
        show("an interface's static method, through a class",
                () -> LOOKUP.findStatic(Siren.class, "standard", methodType(String.class)));
        show("Object's clone, through an interface", () -> LOOKUP.findVirtual(Alarm.class, "clone", methodType(Object.class)));
        show("Object's toString, through an interface", () -> text(Alarm.class, "toString").invoke(new Siren()));
        show("another return type", () -> LOOKUP.findVirtual(Meter.class, "read", methodType(Object.class)));
        show("another field type", () -> LOOKUP.findGetter(Meter.class, "unit", Object.class));
        show("a proxy's method", () -> {
            Object proxy = Proxy.newProxyInstance(
                    Alarm.class.getClassLoader(), new Class<?>[] {Alarm.class}, (self, method, args) -> "proxy");
            return text(proxy.getClass(), "sound").invoke(proxy);
        });
    }

    public static void main(String[] args) {
        fields();
        overriding();
        superCalls();
        handles();
    }

    public static class Generator {
        public static void main(String[] args) throws Exception {
            Files.delete(Path.of(args[0], "Absent.class"));
            Forge forge = new Forge();
            for (String name : "local hidden shared rated disputed".split(" ")) {
                forge.method(name, "aload 0, invokespecial plant/Pumps$Pump " + name + " ()Ljava/lang/String;, areturn");
            }
            forge.rewrite(args[0], "plant/Pumps$Booster");
        }
    }
}

interface Limits { String LIMIT = String.valueOf("Limits"); }
class Vessel implements Limits {}
class Tank extends Vessel implements Limits {}
class Barrel extends Vessel {}
interface Near extends Limits {}
interface Next {}
class Cistern implements Near, Next {}

class Shell {}
class Casing extends Shell {}

class Absent {}

class Meter {
    String unit = "litres";
    Absent probe;

    Meter() {}
    Meter(Absent probe) {}
    String read() { return "full"; }
    void attach(Absent probe) {}
}

interface Alarm {
    String sound();
    static String standard() { return "standard"; }
}

interface Loud {}
abstract class Device implements Alarm, Loud {
    Device() {}
    Device(int volume) {}
}

class Siren extends Device {
    public String sound() { return "siren"; }
    public String toString() { return "a siren"; }

    Object bySpecialHandle() throws Throwable {
        return MethodHandles.lookup().findSpecial(Device.class, "sound", methodType(String.class), Siren.class).invoke(this);
    }
}

interface Shrill { default String sound() { return "shrill"; } }
class Horn implements Shrill, Loud {}
class Klaxon extends Horn { public String sound() { return "klaxon"; } }
