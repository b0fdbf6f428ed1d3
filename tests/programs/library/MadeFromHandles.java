import static java.lang.invoke.MethodType.methodType;

import java.io.IOException;
import java.io.Serializable;
import java.lang.invoke.*;
import java.util.*;
import java.util.function.*;

/** Call sites, lambdas and interface instances that a program makes from handles, as Log4j does. */
public class MadeFromHandles {
    interface Action { Object run() throws Throwable; }

    static void show(Action action) {
        try {
            System.out.println(action.run());
        } catch (Throwable thrown) {
            System.out.println(thrown.getClass().getName());
        }
    }

    static long add(int a, long b) { return a + b; }
    static int byLength(String a, String b) { return a.length() - b.length(); }
    static void fail() throws IOException { throw new IOException(); }

    static void sites() {
        MethodHandle one = MethodHandles.constant(int.class, 1);
        MethodHandle two = MethodHandles.constant(int.class, 2);
        for (CallSite site : List.of(new MutableCallSite(one.type()), new VolatileCallSite(one), new ConstantCallSite(one))) {
            MethodHandle invoker = site.dynamicInvoker();
            show(() -> site.type() + " " + invoker.invoke());
            show(() -> { site.setTarget(two); return invoker.invoke(); });
            show(() -> { site.setTarget(MethodHandles.zero(long.class)); return null; });
        }
        SwitchPoint point = new SwitchPoint();
        MethodHandle guarded = point.guardWithTest(one, two);
        show(() -> point.hasBeenInvalidated() + " " + guarded.invoke());
        SwitchPoint.invalidateAll(new SwitchPoint[] {point});
        show(() -> point.hasBeenInvalidated() + " " + guarded.invoke());
    }

    static void casts(MethodHandle add) {
        Class<?>[] types = {boolean.class, byte.class, char.class, int.class, long.class, float.class, Object.class};
        for (Object value : new Object[] {true, 'é', -130, 1L << 40 | 3, 1e20, Double.NaN, null, "text"}) {
            for (Class<?> type : types) {
                show(() -> MethodHandles.explicitCastArguments(MethodHandles.identity(type), methodType(Object.class, Object.class))
                        .invoke(value));
            }
        }
        show(() -> MethodHandles.explicitCastArguments(add, methodType(byte.class, double.class, boolean.class)).invoke(255.9, true));
        show(() -> MethodHandles.explicitCastArguments(add, methodType(void.class)));
        show(() -> MethodHandles.spreadInvoker(add.type(), 1).invoke(add, 1, new Object[] {2}));
        List<Class<?>> longer = List.of(String.class, long.class, char.class);
        show(() -> MethodHandles.dropArgumentsToMatch(add, 1, longer, 1).invoke(1, "", 2, 'c'));
        show(() -> MethodHandles.dropArgumentsToMatch(add, 1, longer, 0));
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
        show(() -> plus.andThen(plus).apply(1L) + " " + plus.equals(plus) + " " + MethodHandleProxies.isWrapperInstance(plus));
        show(() -> plus.apply("text"));
        show(() -> LambdaMetafactory.metafactory(lookup, "apply", methodType(Function.class), erased, add, boxed));
        show(() -> LambdaMetafactory.metafactory(MethodHandles.publicLookup(), "apply", capturing, erased, add, boxed));
        int flags = LambdaMetafactory.FLAG_MARKERS | LambdaMetafactory.FLAG_SERIALIZABLE;
        Runnable failing = (Runnable) LambdaMetafactory.altMetafactory(lookup, "run", methodType(Runnable.class),
                fail.type(), fail, fail.type(), flags, 1, RandomAccess.class).getTarget().invoke();
        show(() -> (failing instanceof RandomAccess) + " " + (failing instanceof Serializable));
        show(() -> { failing.run(); return null; });

        Comparator<String> order = MethodHandleProxies.asInterfaceInstance(Comparator.class, byLength);
        show(() -> Collections.min(List.of("a", "ccc", "bb"), order.reversed()));
        show(() -> MethodHandleProxies.wrapperInstanceType(order) + " " + MethodHandleProxies.wrapperInstanceTarget(order));
        show(() -> { MethodHandleProxies.asInterfaceInstance(Runnable.class, fail).run(); return null; });
        show(() -> MethodHandleProxies.asInterfaceInstance(Runnable.class, add));
        show(() -> MethodHandleProxies.asInterfaceInstance(List.class, add));
    }
}
