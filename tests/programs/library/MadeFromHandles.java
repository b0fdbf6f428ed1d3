import static java.lang.invoke.MethodType.methodType;

import java.io.IOException;
import java.io.Serializable;
import java.lang.invoke.*;
import java.util.*;
import java.util.function.*;

/** Call sites, lambdas and interface instances that a program makes from handles, as Log4j does. */
public class MadeFromHandles {
    static long add(int a, long b) { return a + b; }
    static int byLength(String a, String b) { return a.length() - b.length(); }
    static void fail() throws IOException { throw new IOException(); }

    static void sites() {
        MethodHandle one = MethodHandles.constant(int.class, 1);
        MethodHandle two = MethodHandles.constant(int.class, 2);
        for (CallSite site : List.of(new MutableCallSite(one.type()), new VolatileCallSite(one), new ConstantCallSite(one))) {
            MethodHandle invoker = site.dynamicInvoker();
            Faults.showKind(() -> site.type() + " " + invoker.invoke());
            Faults.showKind(() -> { site.setTarget(two); return invoker.invoke(); });
            Faults.showKind(() -> { site.setTarget(MethodHandles.zero(long.class)); return null; });
        }
        SwitchPoint point = new SwitchPoint();
        MethodHandle guarded = point.guardWithTest(one, two);
        Faults.showKind(() -> point.hasBeenInvalidated() + " " + guarded.invoke());
        SwitchPoint.invalidateAll(new SwitchPoint[] {point});
        Faults.showKind(() -> point.hasBeenInvalidated() + " " + guarded.invoke());
    }

    static void casts(MethodHandle add) {
        Class<?>[] types = {boolean.class, byte.class, char.class, int.class, long.class, float.class, Object.class};
        for (Object value : new Object[] {true, 'é', -130, 1L << 40 | 3, 1e20, Double.NaN, null, "text"}) {
            for (Class<?> type : types) {
                Faults.showKind(() -> MethodHandles.explicitCastArguments(MethodHandles.identity(type), methodType(Object.class, Object.class))
                        .invoke(value));
            }
        }
        Faults.showKind(() -> MethodHandles.explicitCastArguments(add, methodType(byte.class, double.class, boolean.class)).invoke(255.9, true));
        Faults.showKind(() -> MethodHandles.explicitCastArguments(add, methodType(void.class)));
        Faults.showKind(() -> MethodHandles.spreadInvoker(add.type(), 1).invoke(add, 1, new Object[] {2}));
        List<Class<?>> longer = List.of(String.class, long.class, char.class);
        Faults.showKind(() -> MethodHandles.dropArgumentsToMatch(add, 1, longer, 1).invoke(1, "", 2, 'c'));
        Faults.showKind(() -> MethodHandles.dropArgumentsToMatch(add, 1, longer, 0));
    }

    @SuppressWarnings("unchecked")
    public static void main(String[] args) throws Throwable {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodHandle add = lookup.findStatic(MadeFromHandles.class, "add", methodType(long.class, int.class, long.class));
        MethodHandle byLength = lookup.findStatic(MadeFromHandles.class, "byLength", methodType(int.class, String.class, String.class));
        MethodHandle fail = lookup.findStatic(MadeFromHandles.class, "fail", methodType(void.class));
        sites();
        casts(add);

        MethodType erased = methodType(Object.class, Object.class);
        MethodType boxed = methodType(Long.class, Long.class);
        MethodType capturing = methodType(Function.class, int.class);
        Function<Object, Object> plus = (Function<Object, Object>)
                LambdaMetafactory.metafactory(lookup, "apply", capturing, erased, add, boxed).getTarget().invokeExact(5);
        Faults.showKind(() -> plus.andThen(plus).apply(1L) + " " + plus.equals(plus) + " " + MethodHandleProxies.isWrapperInstance(plus));
        Faults.showKind(() -> plus.apply("text"));
        Faults.showKind(() -> LambdaMetafactory.metafactory(lookup, "apply", methodType(Function.class), erased, add, boxed));
        Faults.showKind(() -> LambdaMetafactory.metafactory(MethodHandles.publicLookup(), "apply", capturing, erased, add, boxed));
        int flags = LambdaMetafactory.FLAG_MARKERS | LambdaMetafactory.FLAG_SERIALIZABLE;
        Runnable failing = (Runnable) LambdaMetafactory.altMetafactory(lookup, "run", methodType(Runnable.class),
                fail.type(), fail, fail.type(), flags, 1, RandomAccess.class).getTarget().invoke();
        Faults.showKind(() -> (failing instanceof RandomAccess) + " " + (failing instanceof Serializable));
        Faults.showKind(() -> { failing.run(); return null; });

        Comparator<String> order = MethodHandleProxies.asInterfaceInstance(Comparator.class, byLength);
        Faults.showKind(() -> Collections.min(List.of("a", "ccc", "bb"), order.reversed()));
        Faults.showKind(() -> MethodHandleProxies.wrapperInstanceType(order) + " " + MethodHandleProxies.wrapperInstanceTarget(order));
        Faults.showKind(() -> { MethodHandleProxies.asInterfaceInstance(Runnable.class, fail).run(); return null; });
        Faults.showKind(() -> MethodHandleProxies.asInterfaceInstance(Runnable.class, add));
        Faults.showKind(() -> MethodHandleProxies.asInterfaceInstance(List.class, add));
    }
}
