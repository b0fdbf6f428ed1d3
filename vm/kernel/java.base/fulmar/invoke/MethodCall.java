package fulmar.invoke;

import fulmar.Vm;
import fulmar.link.Transparent;
import fulmar.reflect.Mirror;
import fulmar.reflect.Primitives;
import java.lang.reflect.Modifier;

/** Calls a method. Any receiver is the first argument. */
public final class MethodCall implements Form {
    private final int method;
    private final boolean dispatches;
    /** The letter of the result's type. */
    public final char result;

    /** If {@code isVirtual}, the receiver's override of the method is called in its place. */
    public MethodCall(int method, boolean isVirtual, Class<?> result) {
        this.method = method;
        this.dispatches =
                isVirtual && (Vm.methodFlags(method) & (Modifier.STATIC | Modifier.PRIVATE | Modifier.FINAL)) == 0;
        this.result = Primitives.letter(result);
    }

    @Override
    @Transparent
    public Value call(Value arguments) {
        int target = dispatches ? Mirror.select(method, arguments.reference) : method;
        Object reference = null;
        long bits = 0;
        switch (result) {
            case 'V' -> Mirror.callVoid(target, arguments);
            case 'L' -> reference = Mirror.callObject(target, arguments);
            case 'J' -> bits = Mirror.callLong(target, arguments);
            case 'F' -> bits = Float.floatToRawIntBits(Mirror.callFloat(target, arguments));
            case 'D' -> bits = Double.doubleToRawLongBits(Mirror.callDouble(target, arguments));
            default -> bits = Mirror.callInt(target, arguments);
        }
        return new Value(reference, bits, null);
    }
}
