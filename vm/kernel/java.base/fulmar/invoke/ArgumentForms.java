package fulmar.invoke;

import static fulmar.invoke.Value.skip;
import static fulmar.invoke.Value.take;

import fulmar.link.Transparent;

/** The forms that change the arguments on their way to a target. */
public final class ArgumentForms {
    private ArgumentForms() {}

    /** Returns its first argument. */
    public static Form identity() {
        return new Form() {
            @Override
            @Transparent
            public Value call(Value arguments) {
                return arguments;
            }
        };
    }

    public static Form constant(Value value) {
        return new Form() {
            @Override
            @Transparent
            public Value call(Value arguments) {
                return value;
            }
        };
    }

    /** Puts {@code count} values before the argument at {@code position}. */
    public static Form insert(Form target, int position, Value values, int count) {
        return new Form() {
            @Override
            @Transparent
            public Value call(Value arguments) throws Throwable {
                return target.call(take(arguments, position, take(values, count, skip(arguments, position))));
            }
        };
    }

    public static Form drop(Form target, int position, int count) {
        return new Form() {
            @Override
            @Transparent
            public Value call(Value arguments) throws Throwable {
                return target.call(take(arguments, position, skip(arguments, position + count)));
            }
        };
    }

    /** The target's argument {@code i} is argument {@code sources[i]}. */
    public static Form permute(Form target, int[] sources) {
        Value list = null;
        for (int i = sources.length - 1; i >= 0; i--) {
            list = new Value(null, sources[i], list);
        }
        Value positions = list;
        return new Form() {
            @Override
            @Transparent
            public Value call(Value arguments) throws Throwable {
                return target.call(pick(arguments, positions));
            }
        };
    }

    @Transparent
    private static Value pick(Value arguments, Value positions) {
        return positions == null ? null : skip(arguments, (int) positions.bits).before(pick(arguments, positions.next));
    }

    /**
     * Calls {@code combiner} on the arguments from {@code position} on, and puts its result, if it has one, in place of
     * {@code replaced} of them.
     */
    public static Form combine(Form target, int position, Form combiner, boolean hasResult, int replaced) {
        return new Form() {
            @Override
            @Transparent
            public Value call(Value arguments) throws Throwable {
                Value later = skip(arguments, position);
                Value result = combiner.call(later);
                later = skip(later, replaced);
                return target.call(take(arguments, position, hasResult ? result.before(later) : later));
            }
        };
    }

    /** Passes each argument through its filter, from left to right. A null filter leaves it as it is. */
    public static Form filter(Form target, Form[] filters) {
        Filters list = null;
        for (int i = filters.length - 1; i >= 0; i--) {
            list = list == null && filters[i] == null ? null : new Filters(filters[i], list);
        }
        Filters leading = list;
        return leading == null ? target : new Form() {
            @Override
            @Transparent
            public Value call(Value arguments) throws Throwable {
                return target.call(leading.apply(arguments));
            }
        };
    }

    private static final class Filters {
        private final Form first;
        private final Filters rest;

        Filters(Form first, Filters rest) {
            this.first = first;
            this.rest = rest;
        }

        @Transparent
        Value apply(Value arguments) throws Throwable {
            Value filtered = first == null ? arguments : first.call(arguments);
            return filtered.before(rest == null ? arguments.next : rest.apply(arguments.next));
        }
    }
}
