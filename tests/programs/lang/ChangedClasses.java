import changed.Exposed;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.util.function.IntSupplier;

/** Calls between classes that were compiled apart, and no longer fit: see the folder `later`. */
public class ChangedClasses {
    interface Call { Object run() throws Throwable; }

    static void show(String label, Call call) {
        Object outcome;
        try {
            outcome = call.run();
        } catch (InvocationTargetException e) {
            outcome = "wrapped " + e.getCause().getClass();
        } catch (Throwable e) {
            outcome = e.getClass();
        }
        System.out.println(label + ": " + outcome);
    }

    /** Has the call compiled for receivers that fit, before it meets the last. */
    static int hot(Readout last) {
        Readout[] readouts = {() -> 1, () -> 2, () -> 3, () -> 4, () -> 5, last};
        int sum = 0;
        for (int i = 0; i <= 3000; i++) sum += readouts[i == 3000 ? 5 : i % 5].value();
        return sum;
    }

    static int failures(IntSupplier call) {
        int count = 0;
        for (int i = 0; i < 500; i++) {
            try {
                call.getAsInt();
            } catch (IncompatibleClassChangeError e) {
                count++;
            }
        }
        return count;
    }

    static int throughPrecise(Precise readout) {
        return readout.value();
    }

    public static void main(String[] args) {
        show("rival defaults through an interface's super", () -> new Modem().link());
        show("rival defaults through a class's super", () -> new Router().link());
        show("rival defaults", () -> new Hub().link());
        // Here java 17 throws a subclass of the error that the specification names.
        show("rival defaults through an interface", () -> failures(() -> ((Radio) new Hub()).link().length()));
        show("rival defaults by reflection", () -> Radio.class.getMethod("link").invoke(new Hub()));
        show("rival defaults, overridden", () -> ((Both) new Bridge()).link());
        show("rival defaults, hot", () -> failures(() -> new Modem().link().length()));
        show("an inherited default through super", () -> new Repeater().link());
        show("a default that has become abstract", () -> new Beacon().signal());
        show("a default that has moved closer", () -> new Relay().link());

        show("a subclass that is no longer permitted", () -> new Intruder().getClass());
        show("a subclass that still is", () -> new Invited().getClass());

        show("hidden", () -> ((Readout) new Dial()).value());
        show("hidden, through its class", () -> new Dial().value());
        show("hidden ahead of a default", () -> ((Preset) new Knob()).value());
        show("protected", () -> ((Readout) new Lamp()).value());
        show("private", () -> ((Readout) new Sealed()).value());
        show("static, behind a default", () -> ((Preset) new Fixed()).value());
        show("hidden, and then public", () -> ((Readout) new Display()).value());
        show("hidden, by reflection", () -> Readout.class.getMethod("value").invoke(new Dial()));
        show("hidden, by a handle", () -> MethodHandles.lookup()
                .findVirtual(Readout.class, "value", MethodType.methodType(int.class)).invoke(new Dial()));
        show("hidden, hot", () -> hot(new Dial()));
        show("missing, hot", () -> hot(new Sealed()));

        show("only the superinterface", () -> throughPrecise(new Coarse()));
        show("a class that became an interface", () -> Makers.wasClass().size());
        show("an interface that became a class", () -> Makers.wasInterface().size());
        show("the same, on null", () -> ((WasClass) null).size());
        show("an array of interfaces", () -> new Readout[2].clone().length);
        show("a superclass that became hidden", () -> new Outsider().toString());
        show("a constructor that is only inherited", () -> new Derived());
    }
}

interface Radio { default String link() { return "radio"; } }
interface Wired {}
interface Both extends Radio, Wired {}
class Hub implements Radio, Wired {}
class Router extends Hub { public String link() { return super.link(); } }

class Modem implements Both {
    public String link() { return Both.super.link(); }
}

class Bridge implements Both {
    public String link() { return "bridge"; }
}

interface LongRange extends Radio {}
class Repeater implements LongRange { public String link() { return "repeated " + LongRange.super.link(); } }
interface ShortRange extends Radio {}
class Relay implements ShortRange { public String link() { return "relayed " + ShortRange.super.link(); } }
interface Signal { default String signal() { return "on"; } }
interface Faint extends Signal {}
class Beacon implements Faint { public String signal() { return Faint.super.signal(); } }

interface Readout { int value(); }
interface Preset { default int value() { return 1; } }
class Gauge { public int value() { return 7; } }
class Dial extends Gauge implements Readout {}
class Knob extends Gauge implements Preset {}
class Display extends Dial { public int value() { return 8; } }
class Bulb { public int value() { return 7; } }
class Lamp extends Bulb implements Readout {}
class Vault { public int value() { return 7; } }
class Sealed extends Vault implements Readout {}
class Constant { public int value() { return 7; } }
class Fixed extends Constant implements Preset {}

interface Precise extends Readout {}
class Coarse implements Precise { public int value() { return 2; } }
class WasClass { int size() { return 1; } }
interface WasInterface { int size(); }

class Makers {
    static WasClass wasClass() { return null; }
    static WasInterface wasInterface() { return null; }
}

class Outsider extends Exposed {}
class Base {}
class Derived extends Base {}

interface Club {}
final class Invited implements Club {}
final class Intruder implements Club {}
