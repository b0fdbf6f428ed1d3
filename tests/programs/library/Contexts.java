import java.io.IOException;
import java.security.AccessControlContext;
import java.security.AccessController;
import java.security.AllPermission;
import java.security.Permission;
import java.security.PrivilegedAction;
import java.security.PrivilegedExceptionAction;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import javax.security.auth.Subject;

/** A subject follows an action into its calls and threads, as far as the next privileged block. */
@SuppressWarnings("removal")
public class Contexts {
    private static final PrivilegedAction<Object> WHO = Contexts::who;
    private static final PrivilegedExceptionAction<Object> CHECKED_WHO = Contexts::who;
    private static final Permission LIMIT = new AllPermission();

    public static void main(String[] args) throws Exception {
        Attempts.print(who(), AccessController.doPrivilegedWithCombiner(WHO), Subject.doAs(subject("a"), WHO), who());
        AccessControlContext other = Subject.doAs(subject("b"), (PrivilegedAction<AccessControlContext>) AccessController::getContext);
        Callable<Object> later = Subject.doAs(subject("a"), (PrivilegedExceptionAction<Callable<Object>>) () -> inside(other));
        Attempts.print(who(), later.call(), Subject.doAsPrivileged(subject("c"), WHO, null));

        Attempts.show("checked", () -> Subject.doAs(subject("a"), throwing(new IOException("checked"))));
        Attempts.show("unchecked", () -> AccessController.doPrivileged(throwing(new IllegalStateException()), other));
        Attempts.show("no action", () -> AccessController.doPrivileged((PrivilegedAction<?>) null));
        Attempts.show("no limits", () -> AccessController.doPrivileged(WHO, null, (Permission[]) null));
        Attempts.show("null limit", () -> AccessController.doPrivileged(WHO, null, LIMIT, null));
        Attempts.show("no context", () -> Subject.getSubject(null));
        Attempts.print(who());
    }

    private static Callable<Object> inside(AccessControlContext other) throws Exception {
        Attempts.print(who(), AccessController.doPrivileged(WHO), AccessController.doPrivileged(WHO, other), who());
        Attempts.print(AccessController.doPrivilegedWithCombiner(WHO), AccessController.doPrivilegedWithCombiner(CHECKED_WHO));
        Attempts.print(AccessController.doPrivileged(WHO, other, LIMIT), AccessController.doPrivileged(CHECKED_WHO, null, LIMIT));
        Attempts.print(AccessController.doPrivilegedWithCombiner(WHO, other, LIMIT), Subject.doAs(null, WHO));
        FutureTask<Object> inherited = new FutureTask<>(Contexts::who);
        new Thread(inherited).start();
        Attempts.print(inherited.get());
        return Executors.privilegedCallable(Contexts::who);
    }

    private static Object who() {
        Subject subject = Subject.getSubject(AccessController.getContext());
        return subject == null ? "nobody" : subject.getPublicCredentials().iterator().next();
    }

    private static Subject subject(String name) {
        Subject subject = new Subject();
        subject.getPublicCredentials().add(name);
        return subject;
    }

    private static PrivilegedExceptionAction<Object> throwing(Exception thrown) {
        return () -> {
            throw thrown;
        };
    }
}
