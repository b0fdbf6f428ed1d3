package fulmar.invoke;

import static fulmar.invoke.Value.skip;
import static fulmar.invoke.Value.take;

import fulmar.link.Transparent;

/** The forms that choose what runs. Their parts take the same arguments, after any that are named here. */
public final class ControlForms {
    private ControlForms() {}

    /** Gives the result of {@code first} to {@code second}, as its only argument. */
    public static Form then(Form first, Form second) {
        return new Form() {
            @Override
            @Transparent
            public Value call(Value arguments) throws Throwable {
                return second.call(first.call(arguments));
            }
        };
    }

    public static Form guard(Form test, Form target, Form fallback) {
        return new Form() {
            @Override
            @Transparent
            public Value call(Value arguments) throws Throwable {
                // With a call on each path, each path's form is a constant.
                return (int) test.call(arguments).bits != 0 ? target.call(arguments) : fallback.call(arguments);
            }
        };
    }

    /** The first argument is the index of a case. */
    public static Form tableSwitch(Form[] cases, Form fallback) {
        return new Form() {
            @Override
            @Transparent
            public Value call(Value arguments) throws Throwable {
                int index = (int) arguments.bits;
                return index >= 0 && index < cases.length ? cases[index].call(arguments) : fallback.call(arguments);
            }
        };
    }

    /** The handler takes the exception first. */
    public static Form tryCatch(Form target, Class<? extends Throwable> exception, Form handler) {
        return new Form() {
            @Override
            @Transparent
            public Value call(Value arguments) throws Throwable {
                try {
                    return target.call(arguments);
                } catch (Throwable thrown) {
                    if (!exception.isInstance(thrown)) {
                        throw thrown;
                    }
                    return handler.call(new Value(thrown, 0, arguments));
                }
            }
        };
    }

    /** The cleanup takes null or an {@code exception} first, and then any result. */
    public static Form tryFinally(Form target, boolean hasResult, Class<?> exception, Form cleanup) {
        return new Form() {
            @Override
            @Transparent
            public Value call(Value arguments) throws Throwable {
                Value result;
                try {
                    result = target.call(arguments);
                } catch (Throwable thrown) {
                    Value rest = hasResult ? new Value(null, 0, arguments) : arguments;
                    cleanup.call(new Value(exception.cast(thrown), 0, rest));
                    throw thrown;
                }
                return cleanup.call(new Value(null, 0, hasResult ? result.before(arguments) : arguments));
            }
        };
    }

    /** One clause of a loop. Its start takes the loop's arguments, and its other forms take the variables before those. */
    public static final class Clause {
        /** Which of the loop's variables is its own, or -1 if it has none. */
        private final int variable;
        private final Form start;
        private final Form step;
        private final Form test;
        private final Form exit;
        private final Clause next;

        public Clause(int variable, Form start, Form step, Form test, Form exit, Clause next) {
            this.variable = variable;
            this.start = start;
            this.step = step;
            this.test = test;
            this.exit = exit;
            this.next = next;
        }

        /** The first values of the variables from this clause on, and then the arguments. */
        @Transparent
        Value startAll(Value arguments) throws Throwable {
            Value value = start.call(arguments);
            Value rest = next == null ? arguments : next.startAll(arguments);
            return variable < 0 ? rest : value.before(rest);
        }

        @Transparent
        Value step(Value state) throws Throwable {
            Value value = step.call(state);
            return variable < 0 ? state : take(state, variable, value.before(skip(state, variable + 1)));
        }
    }

    public static Form loop(Clause first) {
        return new Form() {
            @Override
            @Transparent
            public Value call(Value arguments) throws Throwable {
                Value state = first.startAll(arguments);
                for (Clause clause = first;; clause = clause.next == null ? first : clause.next) {
                    state = clause.step(state);
                    if ((int) clause.test.call(state).bits == 0) {
                        return clause.exit.call(state);
                    }
                }
            }
        };
    }
}
