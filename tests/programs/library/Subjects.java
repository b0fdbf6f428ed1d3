import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedAction;
import java.security.Provider;
import java.security.Security;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import javax.security.auth.Subject;
import javax.security.auth.callback.CallbackHandler;
import javax.security.auth.login.LoginContext;
import javax.security.auth.spi.LoginModule;
import javax.security.auth.x500.X500Principal;

/** The parts of the security library that are not algorithms: logins, messages, and providers as maps. */
public class Subjects {
    /** Only the configuration file names it. */
    public static class Module implements LoginModule {
        private Subject subject;

        @Override
        public void initialize(Subject subject, CallbackHandler handler, Map<String, ?> state, Map<String, ?> options) {
            this.subject = subject;
        }

        @Override
        public boolean login() {
            return true;
        }

        @Override
        public boolean commit() {
            return subject.getPrincipals().add(new X500Principal("CN=board"));
        }

        @Override
        public boolean abort() {
            return true;
        }

        @Override
        public boolean logout() {
            return true;
        }
    }

    public static void main(String[] args) throws Exception {
        Files.writeString(Path.of("login.conf"), "board { \"Subjects$Module\" required; };");
        System.setProperty("java.security.auth.login.config", "login.conf");
        Attempts.show("unknown", () -> new LoginContext("other board"));
        Subject subject = new Subject();
        new LoginContext("board", subject).login();
        Attempts.print(subject, Subject.doAs(subject, (PrivilegedAction<String>) () -> "ran"));
        Attempts.show("no name", () -> new X500Principal((String) null));
        subject.setReadOnly();
        Attempts.show("read only", () -> subject.getPublicCredentials().add("key"));

        // Each provider is asked one thing, since the first question makes it register all of its services.
        List<Object> keys = new ArrayList<>();
        Security.getProvider("SunRsaSign").forEach((key, value) -> keys.add(key));
        Provider curves = Security.getProvider("SunEC");
        Provider ciphers = Security.getProvider("SunJCE");
        Attempts.print(keys.size(), curves.values().size(), Collections.list(ciphers.elements()).size());
        Attempts.print(Security.getProvider("SunJSSE").getOrDefault("SSLContext.TLS", "none"),
                Security.getProvider("SUN").containsValue("sun.security.provider.MD5"));
    }
}
