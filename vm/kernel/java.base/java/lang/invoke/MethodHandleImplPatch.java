package java.lang.invoke;

import static java.lang.invoke.FunctionHandle.call;
import static java.lang.invoke.FunctionHandle.splice;
import static java.lang.invoke.MethodType.methodType;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.lang.reflect.Array;
import java.util.Iterator;
import java.util.List;

/** The combinators that choose what runs. The JDK has given their parts the same parameters. */
@Patch(value = MethodHandleImpl.class, replacesInitializer = true)
final class MethodHandleImplPatch {
    @Substitute
    static MethodHandle makePairwiseConvert(MethodHandle target, MethodType type, boolean isStrict, boolean monobox) {
        return Conversions.adapt(target, type, isStrict);
    }

    @Substitute
    static MethodHandle makeArrayElementAccessor(Class<?> array, MethodHandleImpl.ArrayAccess access) {
        Variable element = MemoryVariable.ofElement(array);
        if (access == MethodHandleImpl.ArrayAccess.LENGTH) {
            return new FunctionHandle(methodType(int.class, array), arguments -> Array.getLength(arguments[0]));
        }
        return access == MethodHandleImpl.ArrayAccess.GET ? element.getter() : element.setter();
    }

    @Substitute
    static MethodHandle throwException(MethodType type) {
        return new FunctionHandle(type, arguments -> {
            throw (Throwable) arguments[0];
        });
    }

    @Substitute
    static MethodHandle makeGuardWithTest(MethodHandle test, MethodHandle target, MethodHandle fallback) {
        return new FunctionHandle(target.type(),
                arguments -> call((Boolean) call(test, arguments.clone()) ? target : fallback, arguments));
    }

    @Substitute
    static MethodHandle makeTableSwitch(MethodType type, MethodHandle fallback, MethodHandle[] cases) {
        return new FunctionHandle(type, arguments -> {
            int index = (Integer) arguments[0];
            return call(index >= 0 && index < cases.length ? cases[index] : fallback, arguments);
        });
    }

    @Substitute
    static MethodHandle makeGuardWithCatch(
            MethodHandle target, Class<? extends Throwable> exception, MethodHandle handler) {
        return new FunctionHandle(target.type(), arguments -> {
            try {
                return call(target, arguments.clone());
            } catch (Throwable thrown) {
                if (!exception.isInstance(thrown)) {
                    throw thrown;
                }
                return call(handler, splice(arguments, 0, 0, thrown));
            }
        });
    }

    @Substitute
    static MethodHandle makeTryFinally(
            MethodHandle target, MethodHandle cleanup, Class<?> result, List<Class<?>> types) {
        return new FunctionHandle(target.type(), arguments -> {
            Object value = Conversions.zero(result);
            Throwable failure = null;
            try {
                value = call(target, arguments.clone());
            } catch (Throwable thrown) {
                failure = thrown;
            }
            // The cleanup may take only some kind of exception.
            Object seen = cleanup.type().parameterType(0).cast(failure);
            Object[] outcome = result == void.class ? new Object[] {seen} : new Object[] {seen, value};
            value = call(cleanup, splice(arguments, 0, 0, outcome));
            if (failure != null) {
                throw failure;
            }
            return value;
        });
    }

    /** The lists have an entry for each clause. A clause has a variable unless its handles are void. */
    @Substitute
    static MethodHandle makeLoop(Class<?> result, List<Class<?>> parameters, List<MethodHandle> starts,
            List<MethodHandle> steps, List<MethodHandle> tests, List<MethodHandle> exits) {
        int variables = steps.get(0).type().parameterCount() - parameters.size();
        int[] places = new int[starts.size()];
        for (int clause = 0, next = 0; clause < places.length; clause++) {
            places[clause] = starts.get(clause).type().returnType() == void.class ? -1 : next++;
        }
        return new FunctionHandle(methodType(result, parameters), arguments -> {
            Object[] state = splice(arguments, 0, 0, new Object[variables]);
            for (int clause = 0; clause < places.length; clause++) {
                assign(state, places[clause], call(starts.get(clause), arguments.clone()));
            }
            for (int clause = 0;; clause = (clause + 1) % places.length) {
                assign(state, places[clause], call(steps.get(clause), state.clone()));
                if (!(Boolean) call(tests.get(clause), state.clone())) {
                    MethodHandle exit = exits.get(clause);
                    Object value = call(exit, state);
                    return exit.type().returnType() == result ? value : Conversions.zero(result);
                }
            }
        });
    }

    private static void assign(Object[] state, int place, Object value) {
        if (place >= 0) {
            state[place] = value;
        }
    }

    /** The JDK finds these parts of loops and of {@code arrayConstructor} by name. */
    @Substitute
    static MethodHandle getConstantHandle(int index) {
        return switch (index) {
            case MethodHandleImpl.MH_countedLoopPred -> new FunctionHandle(
                    methodType(boolean.class, int.class, int.class),
                    limitAndCounter -> (Integer) limitAndCounter[1] < (Integer) limitAndCounter[0]);
            case MethodHandleImpl.MH_countedLoopStep -> new FunctionHandle(methodType(int.class, int.class, int.class),
                    limitAndCounter -> (Integer) limitAndCounter[1] + 1);
            case MethodHandleImpl.MH_initIterator -> new FunctionHandle(methodType(Iterator.class, Iterable.class),
                    arguments -> ((Iterable<?>) arguments[0]).iterator());
            case MethodHandleImpl.MH_iteratePred -> new FunctionHandle(methodType(boolean.class, Iterator.class),
                    arguments -> ((Iterator<?>) arguments[0]).hasNext());
            case MethodHandleImpl.MH_iterateNext -> new FunctionHandle(methodType(Object.class, Iterator.class),
                    arguments -> ((Iterator<?>) arguments[0]).next());
            case MethodHandleImpl.MH_Array_newInstance -> new FunctionHandle(
                    methodType(Object.class, Class.class, int.class),
                    arguments -> Array.newInstance((Class<?>) arguments[0], (Integer) arguments[1]));
            default -> throw new InternalError("a handle has no form");
        };
    }
}
