package java.lang;

/** Since Java 21, javac makes pattern matches throw this, whatever library the program was written for. */
public final class MatchException extends RuntimeException {
    private static final long serialVersionUID = 0;

    public MatchException(String message, Throwable cause) {
        super(message, cause);
    }
}
