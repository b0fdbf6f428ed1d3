package fulmar.invoke;

/** What a method handle does, without its type. A form that calls others is {@link fulmar.link.Transparent}. */
public interface Form {
    /** Nothing is checked: the arguments have the types that the form was made for. A void result may be null. */
    Value call(Value arguments) throws Throwable;
}
